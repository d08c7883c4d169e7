add_adapter_tests(urchin-cuda-tests urchin_cuda_headers)
add_stand_in_test(cuda.adapter urchin-cuda-tests ENV ONEAPI_DEVICE_SELECTOR=cuda:0
                  OPTIONS --gtest_filter=-FaultSweep*)
# The sweeps run in their own process, since after them a sanitized process is too large to fork.
add_stand_in_test(cuda.adapter.sweeps urchin-cuda-tests ENV ONEAPI_DEVICE_SELECTOR=cuda:0
                  OPTIONS --gtest_filter=FaultSweep*)
set_property(TEST cuda.adapter APPEND PROPERTY LABELS tsan)
add_dependencies(tsan_tests urchin-cuda-tests urchin-conformance)
add_start_sweep(cuda 2 LD_LIBRARY_PATH=$<TARGET_FILE_DIR:cuda_stand_in>)
