add_adapter_tests(urchin-cuda-tests urchin_cuda_headers)
add_stand_in_test(cuda.adapter urchin-cuda-tests ENV ONEAPI_DEVICE_SELECTOR=cuda:0)
set_property(TEST cuda.adapter APPEND PROPERTY LABELS tsan)
add_dependencies(tsan_tests urchin-cuda-tests urchin-conformance)
