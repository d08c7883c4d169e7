find_package(benchmark REQUIRED)

add_executable(urchin-bench-command-buffers command_buffers.cpp)
target_link_libraries(urchin-bench-command-buffers
  PRIVATE ur_loader urchin_warnings benchmark::benchmark OpenCL::OpenCL)
add_dependencies(urchin-bench-command-buffers ur_adapter_opencl)

if(TARGET ur_adapter_cuda)
  add_executable(urchin-bench-cuda-launch cuda_launch.cpp)
  target_link_libraries(urchin-bench-cuda-launch
    PRIVATE ur_loader urchin_cuda_headers urchin_warnings benchmark::benchmark ${CMAKE_DL_LIBS})
  set_target_properties(urchin-bench-cuda-launch PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
  add_dependencies(urchin-bench-cuda-launch ur_adapter_cuda)
endif()
