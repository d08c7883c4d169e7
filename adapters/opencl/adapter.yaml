title: OpenCL
backend: UR_BACKEND_OPENCL
features: []
