# The optional parts of the API. An adapter lists those it has in its adapter.yaml, and must then
# implement all their functions. The others answer UNSUPPORTED_FEATURE, and their queries zero.
features:
  async_alloc: queue-ordered allocation
  bindless_images: bindless images and external memory
  command_buffers: command buffers
  context_memcpy: copies with no queue
  cooperative_launch: cooperative launches
  dynamic_link: dynamic linking
  graph_capture: graph capture
  host_pipes: FPGA host pipes
  host_registration: registered host memory
  ipc: sharing between processes
  kernel_clocks: clocks in kernels
  kernel_specialization: specialization of built kernels
  memory_export: exportable memory
  native_commands: native commands
  peer_access: peer access
  reusable_events: reusable events
  timestamps: timestamp recording
  usm_2d: 2D USM copies and fills
  usm_import: pinning of host memory
  usm_pools: USM pools
  virtual_memory: virtual and physical memory
