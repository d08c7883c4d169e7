add_adapter_tests(urchin-level-zero-tests urchin_ze_headers)
# The loader's own checks would blame the adapter for an injected failure.
set(unchecked ZE_ENABLE_VALIDATION_LAYER=0 ZE_ENABLE_HANDLE_LIFETIME=0
              ZEL_ENABLE_BASIC_LEAK_CHECKER=0)
add_level_zero_test(level_zero.adapter urchin-level-zero-tests MODE multi ENV ${unchecked}
                    OPTIONS --gtest_filter=-Narrow*:Large*:*EachTile*:FaultSweep*:On*:Older*:Waiting*)
add_level_zero_test(level_zero.adapter.sweeps urchin-level-zero-tests MODE multi ENV ${unchecked}
                    OPTIONS --gtest_filter=FaultSweep*)
add_level_zero_test(level_zero.adapter.tiles urchin-level-zero-tests MODE multi
                    ENV ZE_FLAT_DEVICE_HIERARCHY=COMPOSITE OPTIONS --gtest_filter=*EachTile*)
add_level_zero_test(level_zero.adapter.old urchin-level-zero-tests MODE old,multi,no_peers
                    ENV ${unchecked} OPTIONS --gtest_filter=FaultSweep*:Failures*)
add_level_zero_test(level_zero.adapter.narrow urchin-level-zero-tests MODE narrow
                    ENV UR_L0_ENABLE_RELAXED_ALLOCATION_LIMITS=1 OPTIONS --gtest_filter=Narrow*:Large*)
add_level_zero_test(level_zero.adapter.older_start urchin-level-zero-tests
                    ENV ${unchecked} ZES_ENABLE_SYSMAN=1 ZE_ENABLE_LOADER_INTERCEPT=1
                    OPTIONS --gtest_filter=Older*)

function(add_product_test name mode cases)
  add_level_zero_test(level_zero.adapter.${name} urchin-level-zero-tests MODE ${mode}
                      ENV ${unchecked} OPTIONS --gtest_filter=Waiting*:Lists*:${cases})
endfunction()
add_level_zero_test(level_zero.adapter.old_waits urchin-level-zero-tests MODE old ENV ${unchecked}
                    OPTIONS --gtest_filter=Waiting*)
add_product_test(pvc default OnPonteVecchio*)
add_level_zero_test(level_zero.adapter.bmg urchin-level-zero-tests MODE bmg ENV ${unchecked}
                    OPTIONS --gtest_filter=Waiting*:OnArcB*)
add_level_zero_test(level_zero.adapter.bmg_shared urchin-level-zero-tests MODE bmg,reorder
                    ENV ${unchecked} OPTIONS --gtest_filter=OnceThereIsShared*)
add_product_test(bmg_islands bmg,multi,no_peers "")
# For these products the test driver's model of the GPU's cache reads memory that other threads are
# writing, which ThreadSanitizer would report.
if(NOT URCHIN_SANITIZE MATCHES thread)
  add_product_test(dg2 dg2 "")
  add_product_test(lnl lnl OnLunarLake*)
  # The other two sweeps, of the default and the old driver, always run.
  if(URCHIN_TEST_ALL)
    add_product_test(lnl_sweeps lnl,multi FaultSweep*)
  endif()
  add_product_test(lnl_islands lnl,multi,no_peers "")
endif()

# Static assertions compare our declarations of the newer API with the current headers.
add_library(level_zero_newer_check OBJECT newer/check.cpp)
target_include_directories(level_zero_newer_check PRIVATE ${PROJECT_SOURCE_DIR}/adapters)
target_link_libraries(level_zero_newer_check PRIVATE urchin_current_ze_headers urchin_warnings)

add_start_sweep(level_zero 1 LD_LIBRARY_PATH=${URCHIN_ZE_LOADER_ROOT}/lib
  OCL_ICD_VENDORS=${URCHIN_DPCPP_ROOT}/etc/OpenCL/vendors
  ZE_ENABLE_ALT_DRIVERS=$<TARGET_FILE:ze_test_driver>)
