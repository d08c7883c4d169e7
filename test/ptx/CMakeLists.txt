find_package(Threads REQUIRED)

add_executable(urchin-ptx-tests
  arithmetic_test.cpp
  cooperation_test.cpp
  harness.cpp
  memory_test.cpp
  module_test.cpp)
target_link_libraries(urchin-ptx-tests PRIVATE
  ptx_interpreter urchin_warnings GTest::gtest_main Threads::Threads)
target_precompile_headers(urchin-ptx-tests PRIVATE <gtest/gtest.h>)
target_compile_options(urchin-ptx-tests PRIVATE -O0)
add_test(NAME ptx.interpreter COMMAND urchin-ptx-tests)
set_tests_properties(ptx.interpreter PROPERTIES LABELS ptx TIMEOUT 120)
