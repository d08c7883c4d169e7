# The optional parts of the API, each with its name for error messages and the support matrix.
# An adapter lists the features that it has in its adapter.yaml, and must implement all their
# functions. For any other feature, the functions give UNSUPPORTED_FEATURE and the queries zero.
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
