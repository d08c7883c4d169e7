title: OpenCL
backend: UR_BACKEND_OPENCL
features: [async_alloc, command_buffers, context_memcpy, native_commands, timestamps, usm_2d,
  usm_pools]
