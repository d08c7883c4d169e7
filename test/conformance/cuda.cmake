# Runs an executable of conformance_support on the CUDA stand-in, with more variables in ENV.
function(add_stand_in_test name executable)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "LOADER" "ENV;OPTIONS")
  if(NOT arg_LOADER)
    set(arg_LOADER $<TARGET_FILE_DIR:ur_loader>)
  endif()
  # The interpreter is several times slower under a sanitizer.
  set(rounds 50000)
  if(URCHIN_SANITIZE)
    set(rounds 10000)
  endif()
  add_test(NAME ${name} COMMAND
    env LD_LIBRARY_PATH=$<TARGET_FILE_DIR:cuda_stand_in>:${arg_LOADER}
        UR_ADAPTERS_FORCE_LOAD=$<TARGET_FILE:ur_adapter_cuda> SYCL_UR_CUDA_ENABLE_IMAGE_SUPPORT=1
        CUDA_STAND_IN_STRICT=1 ONEAPI_DEVICE_SELECTOR=cuda:1 ${arg_ENV}
        $<TARGET_FILE:${executable}> --gtest_brief=1 --delay-rounds=${rounds}
        --expect-loader=${arg_LOADER}/libur_loader.so.0 ${arg_OPTIONS})
  # The stand-in prints each use of a wrong context or a stale handle.
  set_tests_properties(${name} PROPERTIES
    LABELS conformance TIMEOUT 300 FAIL_REGULAR_EXPRESSION "CUDA stand-in:")
  add_dependencies(${executable} cuda_stand_in ur_adapter_cuda)
endfunction()

add_stand_in_test(conformance.cuda urchin-conformance ENV ONEAPI_DEVICE_SELECTOR=cuda:*)
add_stand_in_test(conformance.cuda.validated urchin-conformance
  ENV UR_ENABLE_LAYERS=UR_LAYER_FULL_VALIDATION UR_LOG_VALIDATION=quiet)
set_property(TEST conformance.cuda.validated APPEND PROPERTY LABELS tsan)
add_stand_in_test(conformance.cuda.old urchin-conformance
  ENV CUDA_STAND_IN_VERSION=12000 CUDA_STAND_IN_CAPABILITY=75 CUDA_STAND_IN_CONCURRENT_MANAGED=0
      CUDA_STAND_IN_PROCESSORS=132)
if(NOT URCHIN_SANITIZE)
  add_stand_in_test(conformance.cuda.intel_loader urchin-conformance LOADER ${URCHIN_DPCPP_ROOT}/lib)
endif()
