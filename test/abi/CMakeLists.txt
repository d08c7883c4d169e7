# A sanitized build links its libraries differently, on purpose.
if(URCHIN_SANITIZE)
  return()
endif()

urchin_pytest(strict_headers linking compiled_once)
if(TARGET ur_adapter_opencl)
  urchin_pytest(install)
endif()
if(NOT URCHIN_DPCPP_ROOT)
  return()
endif()

urchin_pytest(intel_header intel_tables intel_loader)
if(URCHIN_WHEELS_ROOT AND URCHIN_RELEASES STREQUAL all)
  urchin_pytest(releases)
endif()

add_executable(printers_test printers_test.cpp)
target_link_libraries(printers_test PRIVATE
  urchin_headers urchin_warnings GTest::gtest_main ${CMAKE_DL_LIBS})
target_compile_definitions(printers_test PRIVATE
  OUR_LOADER="$<TARGET_FILE:ur_loader>" INTEL_LOADER="${URCHIN_DPCPP_ROOT}/lib/libur_loader.so.0")
add_dependencies(printers_test ur_loader)
add_test(NAME abi.intel_printers COMMAND printers_test --gtest_brief=1)
set_tests_properties(abi.intel_printers PROPERTIES LABELS abi TIMEOUT 60)
