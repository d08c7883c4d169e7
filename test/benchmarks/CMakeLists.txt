find_package(benchmark REQUIRED)

add_executable(urchin-bench-command-buffers command_buffers.cpp)
target_link_libraries(urchin-bench-command-buffers
  PRIVATE ur_loader urchin_warnings benchmark::benchmark OpenCL::OpenCL)
add_dependencies(urchin-bench-command-buffers ur_adapter_opencl)
