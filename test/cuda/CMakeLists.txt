# What only a stand-in for the driver can show of the CUDA adapter.

add_executable(urchin-cuda-tests blocking_test.cpp call_count_test.cpp failure_test.cpp 
  fault_sweep_test.cpp jobs.cpp time_test.cpp)
target_include_directories(urchin-cuda-tests PRIVATE ../drivers ${PROJECT_SOURCE_DIR}/adapters)
target_link_libraries(urchin-cuda-tests PRIVATE conformance_support urchin_cuda_headers)
target_precompile_headers(urchin-cuda-tests REUSE_FROM urchin-conformance)
# A sanitizer has its own malloc.
if(NOT URCHIN_SANITIZE)
  target_sources(urchin-cuda-tests PRIVATE allocation_test.cpp)
endif()
add_stand_in_test(cuda.adapter urchin-cuda-tests ENV ONEAPI_DEVICE_SELECTOR=cuda:0)
set_property(TEST cuda.adapter APPEND PROPERTY LABELS tsan)
add_dependencies(tsan_tests urchin-cuda-tests urchin-conformance)

if(NOT URCHIN_SANITIZE)
  urchin_pytest(discovery)
endif()
