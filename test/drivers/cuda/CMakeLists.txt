add_library(cuda_stand_in SHARED
  address_space.cpp
  allocations.cpp
  arrays.cpp
  call.cpp
  contexts.cpp
  control.cpp
  devices.cpp
  errors.cpp
  graphs.cpp
  images.cpp
  launches.cpp
  managed_hints.cpp
  modules.cpp
  pools.cpp
  scheduler.cpp
  streams.cpp
  symbols.cpp
  transfers.cpp
  virtual_memory.cpp)
# The suffix spells the soname, so that no libcuda.so link appears beside the library.
set_target_properties(cuda_stand_in PROPERTIES
  OUTPUT_NAME cuda SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
  UNITY_BUILD ${URCHIN_UNITY} UNITY_BUILD_BATCH_SIZE 0
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
find_package(Threads REQUIRED)
target_link_libraries(cuda_stand_in
  PUBLIC urchin_cuda_headers PRIVATE ptx_interpreter urchin_warnings Threads::Threads)
target_include_directories(cuda_stand_in INTERFACE ..)
target_compile_options(cuda_stand_in PRIVATE -O1 -fno-semantic-interposition)
target_link_options(cuda_stand_in PRIVATE LINKER:-Bsymbolic LINKER:-z,nodelete
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
if(NOT URCHIN_SANITIZE)
  target_link_options(cuda_stand_in PRIVATE -static-libstdc++ -static-libgcc LINKER:-z,defs)
endif()

add_executable(urchin-cuda-stand-in-tests
  tests/code_test.cpp tests/driver_test.cpp tests/memory_test.cpp tests/order_test.cpp)
set_target_properties(urchin-cuda-stand-in-tests PROPERTIES UNITY_BUILD ${URCHIN_UNITY})
target_link_libraries(urchin-cuda-stand-in-tests PRIVATE
  cuda_stand_in urchin_warnings GTest::gtest_main)
target_compile_options(urchin-cuda-stand-in-tests PRIVATE -O0)
# An RPATH, unlike a RUNPATH, wins over a real driver in LD_LIBRARY_PATH.
target_link_options(urchin-cuda-stand-in-tests PRIVATE LINKER:--disable-new-dtags)
add_test(NAME cuda.stand_in COMMAND urchin-cuda-stand-in-tests)
set_tests_properties(cuda.stand_in PROPERTIES LABELS cuda TIMEOUT 120
  ENVIRONMENT_MODIFICATION CUDA_VISIBLE_DEVICES=unset:)
