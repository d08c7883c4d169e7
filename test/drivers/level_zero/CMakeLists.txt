add_library(ze_test_driver MODULE
  cache.cpp
  call.cpp
  compiler.cpp
  control.cpp
  devices.cpp
  events.cpp
  images.cpp
  kernels.cpp
  launches.cpp
  lists.cpp
  management.cpp
  memory.cpp
  modules.cpp
  objects.cpp
  opencl.cpp
  queues.cpp
  scheduler.cpp
  settings.cpp
  spirv.cpp
  tables.cpp
  transfers.cpp
  virtual_memory.cpp)
set_target_properties(ze_test_driver PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
  UNITY_BUILD ${URCHIN_UNITY} UNITY_BUILD_BATCH_SIZE 0
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
find_package(Threads REQUIRED)
target_link_libraries(ze_test_driver PRIVATE
  urchin_current_ze_headers urchin_warnings OpenCL::OpenCL Threads::Threads)
target_include_directories(ze_test_driver PRIVATE ..)
target_compile_options(ze_test_driver PRIVATE -O1 -fno-semantic-interposition)
target_link_options(ze_test_driver PRIVATE LINKER:-Bsymbolic LINKER:-z,nodelete
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# Intel's CPU driver brings a newer libstdc++, which the system's must not get in front of.
if(NOT URCHIN_SANITIZE)
  target_link_options(ze_test_driver PRIVATE -static-libstdc++ -static-libgcc LINKER:-z,defs)
endif()

if(NOT URCHIN_ZE_LOADER_ROOT OR URCHIN_SANITIZE)
  return()
endif()

set(tools ${URCHIN_DPCPP_ROOT}/bin/compiler)
set(kernels ${CMAKE_CURRENT_SOURCE_DIR}/tests/kernels.cl)
set(clang ${tools}/clang -cc1 -triple spir64-unknown-unknown -O1 -finclude-default-header
    -fdeclare-opencl-builtins -emit-llvm-bc ${kernels})
add_custom_command(
  OUTPUT whole.spv importing.spv
  BYPRODUCTS whole.bc importing.bc
  COMMAND ${clang} -o whole.bc
  COMMAND ${clang} -DIMPORTS -o importing.bc
  COMMAND ${tools}/llvm-spirv --spirv-max-version=1.2 whole.bc -o whole.spv
  COMMAND ${tools}/llvm-spirv --spirv-max-version=1.2 importing.bc -o importing.spv
  DEPENDS ${kernels}
  VERBATIM)

add_executable(urchin-ze-driver-tests tests/driver_test.cpp whole.spv importing.spv)
add_dependencies(urchin-ze-driver-tests ze_test_driver)
target_compile_definitions(urchin-ze-driver-tests PRIVATE
  TEST_DRIVER="$<TARGET_FILE:ze_test_driver>" KERNEL_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
target_compile_options(urchin-ze-driver-tests PRIVATE -O0)
target_link_libraries(urchin-ze-driver-tests PRIVATE
  ${URCHIN_ZE_LOADER_ROOT}/lib/libze_loader.so.1 urchin_current_ze_headers urchin_warnings
  GTest::gtest_main ${CMAKE_DL_LIBS})
# The loader needs the newer libstdc++ that lies beside it.
target_link_options(urchin-ze-driver-tests PRIVATE LINKER:--allow-shlib-undefined)
add_test(NAME level_zero.test_driver COMMAND urchin-ze-driver-tests)
set_tests_properties(level_zero.test_driver PROPERTIES LABELS level_zero TIMEOUT 120 ENVIRONMENT
  "LD_LIBRARY_PATH=${URCHIN_ZE_LOADER_ROOT}/lib;OCL_ICD_VENDORS=${URCHIN_DPCPP_ROOT}/etc/OpenCL/vendors")
