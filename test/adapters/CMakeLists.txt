# What only a test double of its driver can show of an adapter. Each driver has a folder.

add_library(adapter_test_support OBJECT
  allocation_test.cpp fault_sweep_test.cpp fork_test.cpp host_memory.cpp jobs.cpp lock_test.cpp
  logger_test.cpp long_kernel_test.cpp lost_device_test.cpp memory_cost_test.cpp
  native_command_test.cpp refusal_test.cpp)
urchin_unity(adapter_test_support)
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

# A sanitizer's operator new would miss the allocations inside the shared C++ library.
if(NOT URCHIN_SANITIZE)
  add_executable(urchin-start-sweep start/sweep.cpp host_memory.cpp)
  target_include_directories(urchin-start-sweep PRIVATE .)
  target_link_libraries(urchin-start-sweep PRIVATE ur_loader urchin_warnings ${CMAKE_DL_LIBS})
  target_link_options(urchin-start-sweep PRIVATE -static-libstdc++ -static-libgcc)
endif()

# Adds NAME.start, on that adapter with that many devices. The further arguments are variables.
function(add_start_sweep name devices)
  if(TARGET urchin-start-sweep)
    add_test(NAME ${name}.start COMMAND
      env LD_LIBRARY_PATH= UR_ADAPTERS_FORCE_LOAD=$<TARGET_FILE:ur_adapter_${name}>
          ONEAPI_DEVICE_SELECTOR=${name}:* ${ARGN} $<TARGET_FILE:urchin-start-sweep> ${devices})
    set_tests_properties(${name}.start PROPERTIES LABELS conformance TIMEOUT 300)
  endif()
endfunction()

if(COMMAND add_stand_in_test)
  add_subdirectory(cuda)
endif()
if(COMMAND add_level_zero_test)
  add_subdirectory(level_zero)
endif()
# ThreadSanitizer cannot see how Intel's CPU driver synchronises.
if(URCHIN_DPCPP_ROOT AND NOT URCHIN_SANITIZE MATCHES thread)
  add_subdirectory(opencl)
endif()
