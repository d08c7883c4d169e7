# What only a test double of its driver can show of an adapter. Each driver has a folder.

add_library(adapter_test_support OBJECT
  allocation_test.cpp fault_sweep_test.cpp fork_test.cpp host_memory.cpp jobs.cpp lock_test.cpp
  lost_device_test.cpp)
target_include_directories(adapter_test_support PUBLIC . ../drivers ${PROJECT_SOURCE_DIR}/adapters)
target_link_libraries(adapter_test_support PUBLIC conformance_support)
target_precompile_headers(adapter_test_support REUSE_FROM conformance_support)
if(URCHIN_SANITIZE)
  set_source_files_properties(host_memory.cpp lock_test.cpp PROPERTIES
    COMPILE_DEFINITIONS URCHIN_SANITIZED SKIP_PRECOMPILE_HEADERS ON)
endif()

# Adds an executable of the current folder's files, which links the further arguments.
function(add_adapter_tests name)
  file(GLOB files CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} ${files})
  target_link_libraries(${name} PRIVATE adapter_test_support conformance_support ${ARGN})
  target_precompile_headers(${name} REUSE_FROM urchin-conformance)
  if(NOT URCHIN_SANITIZE)
    target_link_options(${name} PRIVATE -static-libstdc++ -static-libgcc)
    urchin_pytest(discovery)
  endif()
endfunction()

if(COMMAND add_stand_in_test)
  add_subdirectory(cuda)
endif()
if(COMMAND add_level_zero_test)
  add_subdirectory(level_zero)
endif()
if(URCHIN_DPCPP_ROOT)
  add_subdirectory(opencl)
endif()
