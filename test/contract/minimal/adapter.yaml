title: Minimal
backend: UR_BACKEND_NATIVE_CPU
# The shared code has all of these. scripts/spec/features.yaml lists the others.
features: [async_alloc, command_buffers, context_memcpy, usm_2d, usm_pools]
