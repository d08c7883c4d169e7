add_library(ze_test_driver MODULE
  call.cpp
  compiler.cpp
  control.cpp
  devices.cpp
  events.cpp
  images.cpp
  kernels.cpp
  lists.cpp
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
