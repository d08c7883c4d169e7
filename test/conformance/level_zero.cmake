# Runs an executable of conformance_support on the Level Zero test driver, under a loader with all
# its checks on.
#   MODE       the test driver's
#   ZE_LOADER  the folder of another Level Zero loader than the current one
#   LOADER     the folder of another UR loader than ours
function(add_level_zero_test name executable)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "MODE;ZE_LOADER;LOADER" "ENV;OPTIONS")
  if(NOT arg_ZE_LOADER)
    set(arg_ZE_LOADER ${URCHIN_ZE_LOADER_ROOT}/lib)
  endif()
  if(NOT arg_LOADER)
    set(arg_LOADER $<TARGET_FILE_DIR:ur_loader>)
  endif()
  add_test(NAME ${name} COMMAND
    env LD_LIBRARY_PATH=${arg_ZE_LOADER}:${arg_LOADER}:${URCHIN_DPCPP_ROOT}/lib
        OCL_ICD_VENDORS=${URCHIN_DPCPP_ROOT}/etc/OpenCL/vendors
        UR_ADAPTERS_FORCE_LOAD=$<TARGET_FILE:ur_adapter_level_zero> ONEAPI_DEVICE_SELECTOR=level_zero:0
        ZE_ENABLE_ALT_DRIVERS=$<TARGET_FILE:ze_test_driver> ZE_TEST_DRIVER_MODE=${arg_MODE}
        ZE_TEST_DRIVER_STRICT=1 ZE_ENABLE_VALIDATION_LAYER=1 ZE_ENABLE_PARAMETER_VALIDATION=1
        ZE_ENABLE_HANDLE_LIFETIME=1 ZEL_ENABLE_BASIC_LEAK_CHECKER=1 ${arg_ENV}
        $<TARGET_FILE:${executable}> --gtest_brief=1 --delay-rounds=2000000
        --expect-loader=${arg_LOADER}/libur_loader.so.0 ${arg_OPTIONS})
  # The driver prints each misuse, and the loader each kind of object that was left.
  set_tests_properties(${name} PROPERTIES
    LABELS conformance TIMEOUT 300 FAIL_REGULAR_EXPRESSION "ze test driver:;LEAK")
  add_dependencies(${executable} ze_test_driver ur_adapter_level_zero)
endfunction()

# The loader's check of handle lifetimes is wrong about two things: it refuses the log of a build
# that failed, and it refuses to destroy physical memory. It also takes no lock, and so crashes when
# two threads make handles. Those cases run apart.
set(misjudged Programs.FailedBuildLeavesALog/*:VirtualMemory.*:*Thread*:*Concurrent*)
function(add_level_zero_conformance name)
  add_level_zero_test(${name} urchin-conformance ${ARGN} OPTIONS --gtest_filter=-${misjudged})
  add_level_zero_test(${name}.rest urchin-conformance ${ARGN} ENV ZE_ENABLE_HANDLE_LIFETIME=0
                      OPTIONS --gtest_filter=${misjudged})
endfunction()

add_level_zero_conformance(conformance.level_zero)
add_level_zero_conformance(conformance.level_zero.old MODE old,narrow)
add_level_zero_conformance(conformance.level_zero.multi MODE multi,reorder
  ENV ZE_FLAT_DEVICE_HIERARCHY=COMPOSITE UR_ENABLE_LAYERS=UR_LAYER_FULL_VALIDATION
      UR_LOG_VALIDATION=quiet)
# The cache of these reads memory that other threads are writing.
if(NOT URCHIN_SANITIZE MATCHES thread)
  foreach(product IN ITEMS dg2 lnl)
    add_level_zero_test(conformance.level_zero.${product} urchin-conformance MODE ${product}
                        ENV ZE_ENABLE_HANDLE_LIFETIME=0)
  endforeach()
endif()
# That check also knows no card that was reached from its tile.
add_level_zero_test(conformance.level_zero.combined urchin-conformance MODE multi,reorder
  ENV ZE_FLAT_DEVICE_HIERARCHY=COMBINED ZE_ENABLE_HANDLE_LIFETIME=0)
add_level_zero_conformance(conformance.level_zero.old_multi MODE old,multi,no_peers,reorder
  ENV ZE_FLAT_DEVICE_HIERARCHY=COMPOSITE)
if(NOT URCHIN_SANITIZE)
  add_level_zero_conformance(conformance.level_zero.intel_loader LOADER ${URCHIN_DPCPP_ROOT}/lib)
endif()
# No folder of that name exists, so the system's loader is found. Its validation refuses null
# pointers that later headers mark as optional.
add_level_zero_test(conformance.level_zero.system_loader urchin-conformance
  ZE_LOADER ${CMAKE_CURRENT_BINARY_DIR}/none ENV ZE_ENABLE_VALIDATION_LAYER=0)
