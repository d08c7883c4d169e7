title: CUDA
backend: UR_BACKEND_CUDA
features: [async_alloc, command_buffers, context_memcpy, cooperative_launch, native_commands,
  peer_access, timestamps, usm_2d, usm_import, usm_pools, virtual_memory]
