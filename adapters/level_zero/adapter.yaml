title: Level Zero
backend: UR_BACKEND_LEVEL_ZERO
features: [async_alloc, command_buffers, context_memcpy, cooperative_launch, native_commands,
  peer_access, timestamps, usm_2d, usm_import, usm_pools, virtual_memory]
