# cmake -B build/fuzz -DCMAKE_CXX_COMPILER=clang++ -DURCHIN_BUILD_FUZZERS=ON
# cmake --build build/fuzz --target fuzzers
# build/fuzz/test/fuzz/fuzz-selector -dict=test/fuzz/words.dict -len_control=0 -max_total_time=600
if(NOT CMAKE_CXX_COMPILER_ID MATCHES Clang)
  message(FATAL_ERROR "URCHIN_BUILD_FUZZERS needs libFuzzer: set CMAKE_CXX_COMPILER to clang++")
endif()

# The parsers are compiled again, so that the product is not instrumented.
set(parsers config_file.cpp device_selector.cpp library.cpp log_setting.cpp message.cpp
    setting_values.cpp status.cpp text.cpp)
list(TRANSFORM parsers PREPEND ${PROJECT_SOURCE_DIR}/source/base/)
add_library(urchin_fuzzed STATIC invariants.cpp ${parsers} ${URCHIN_GENERATED}/base/names.cpp)
target_link_libraries(urchin_fuzzed PUBLIC urchin_internal)
target_compile_options(urchin_fuzzed PUBLIC
  -O1 -g -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_link_options(urchin_fuzzed PUBLIC -fsanitize=fuzzer,address,undefined LINKER:--gc-sections)

add_custom_target(fuzzers)
foreach(name IN ITEMS config_file log_setting paths selector)
  add_executable(fuzz-${name} ${name}.cpp)
  target_link_libraries(fuzz-${name} PRIVATE urchin_fuzzed)
  add_dependencies(fuzzers fuzz-${name})
endforeach()
