# The minimal adapter is built as any other, for every release. It is never installed, and its
# libraries stay out of the loader's way.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_compile_options(-O0)
add_subdirectory(minimal EXCLUDE_FROM_ALL)

add_executable(urchin-minimal-tests minimal_test.cpp)
target_link_libraries(urchin-minimal-tests PRIVATE ur_loader urchin_warnings GTest::gtest_main)
add_dependencies(urchin-minimal-tests ur_adapter_minimal)
# The newest release has the calls that 2025.3 lacks, and so uses the rest of the contract.
if(URCHIN_LATER_RELEASES)
  list(GET URCHIN_LATER_RELEASES -1 newest)
  add_dependencies(urchin-minimal-tests ur_adapter_minimal-${newest})
endif()
add_test(NAME contract.minimal COMMAND
  env LD_LIBRARY_PATH= UR_ADAPTERS_FORCE_LOAD=$<TARGET_FILE:ur_adapter_minimal>
      $<TARGET_FILE:urchin-minimal-tests> --gtest_brief=1)
set_tests_properties(contract.minimal PROPERTIES LABELS contract TIMEOUT 60)

urchin_pytest(errors)
set_tests_properties(contract.errors PROPERTIES TIMEOUT 900)
