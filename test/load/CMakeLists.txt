add_executable(urchin-load-tests model_test.cpp plan.cpp run.cpp)
target_link_libraries(urchin-load-tests PRIVATE conformance_support)
target_precompile_headers(urchin-load-tests PRIVATE <gtest/gtest.h> <thread>)

# A sanitizer has its own malloc, and holds on to what is freed.
if(NOT URCHIN_SANITIZE)
  add_library(load_usage OBJECT usage.cpp)
  target_link_libraries(load_usage PUBLIC urchin_warnings)
  # A driver may need a newer C++ library than the system's, and brings it.
  target_link_options(load_usage PUBLIC -static-libstdc++ -static-libgcc)
  target_sources(urchin-load-tests PRIVATE soak_test.cpp)
  target_link_libraries(urchin-load-tests PRIVATE load_usage)
  add_executable(urchin-cycles cycles.cpp)
  target_link_libraries(urchin-cycles PRIVATE load_usage urchin_headers ${CMAKE_DL_LIBS})
  add_dependencies(urchin-cycles ur_loader)
endif()

# Adds the test load.KIND.DRIVER for every driver. The further arguments are the executable's.
function(add_load_tests kind executable)
  get_property(drivers GLOBAL PROPERTY opencl_drivers)
  foreach(driver IN LISTS drivers)
    add_opencl_driver_test(load.${kind}.${driver} ${executable} ${driver} OPTIONS ${ARGN})
    set_property(TEST load.${kind}.${driver} APPEND PROPERTY ENVIRONMENT_MODIFICATION
                 UR_ADAPTERS_FORCE_LOAD=set:$<TARGET_FILE:ur_adapter_opencl>)
  endforeach()
  if(COMMAND add_stand_in_test)
    add_stand_in_test(load.${kind}.cuda ${executable} OPTIONS ${ARGN})
    list(APPEND drivers cuda)
  endif()
  if(COMMAND add_level_zero_test)
    # The loader's check of handle lifetimes is not safe for threads.
    set(environment ZE_FLAT_DEVICE_HIERARCHY=COMPOSITE ZE_ENABLE_HANDLE_LIFETIME=0)
    # The loader's checks keep records that grow.
    if(NOT kind STREQUAL model)
      list(APPEND environment ZE_ENABLE_VALIDATION_LAYER=0)
    endif()
    add_level_zero_test(load.${kind}.level_zero ${executable} MODE multi,reorder
                        ENV ${environment} OPTIONS ${ARGN})
    add_level_zero_test(load.${kind}.level_zero.old ${executable} MODE old,multi,no_peers,reorder
                        ENV ${environment} OPTIONS ${ARGN})
    list(APPEND drivers level_zero level_zero.old)
  endif()
  # The long forms take as long as they are asked to. The tests end a hang by themselves.
  foreach(driver IN LISTS drivers)
    set_tests_properties(load.${kind}.${driver} PROPERTIES LABELS "load;${kind}" TIMEOUT 86400)
    # What a thread's cache of free blocks holds would count as in use.
    set_property(TEST load.${kind}.${driver} APPEND PROPERTY ENVIRONMENT_MODIFICATION
                 GLIBC_TUNABLES=set:glibc.malloc.tcache_count=0)
  endforeach()
endfunction()

add_load_tests(model urchin-load-tests --gtest_filter=Model.*)
if(NOT URCHIN_SANITIZE)
  add_load_tests(soak urchin-load-tests --gtest_filter=Soak.*)
  add_load_tests(cycles urchin-cycles)
endif()
