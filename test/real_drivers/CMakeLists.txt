# The programs of scripts/test-drivers. They are built with the rest, but CTest runs none of them,
# since the driver's packages move.

compile_to_spirv(${CMAKE_CURRENT_SOURCE_DIR}/kernels.cl spirv)
add_custom_target(real_driver_kernels DEPENDS ${spirv})

# Takes the suffix of a release's targets, which is empty for 2025.3.
function(add_real_driver_support suffix)
  set(support real_driver_support${suffix})
  add_library(${support} STATIC gpu.cpp)
  add_dependencies(${support} real_driver_kernels)
  target_compile_definitions(${support} PRIVATE URCHIN_KERNELS_SPIRV="${spirv}")
  target_compile_options(${support} PRIVATE -O0)
  target_include_directories(${support} INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/..)
  target_link_libraries(${support} PUBLIC ur_loader${suffix} fake_xe urchin_warnings)
endfunction()

# Everything that the tests run.
add_custom_target(real_drivers DEPENDS fake_xe)
add_dependencies(real_drivers urchin-conformance sycl_tests)

# The Urchin that they run on, unless the script is given another.
add_custom_target(real_drivers_runtime DEPENDS ur_loader ur_adapter_opencl ur_adapter_level_zero)

function(add_real_driver_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} Threads::Threads)
  add_dependencies(real_drivers ${name})
endfunction()

add_real_driver_support("")
add_real_driver_program(urchin-real-checks
  SOURCES argument_test.cpp blocking_test.cpp completion_test.cpp error_test.cpp memory_test.cpp
          thread_test.cpp visibility_test.cpp
  LIBRARIES real_driver_support GTest::gtest_main)
add_real_driver_program(urchin-real-queries SOURCES queries.cpp LIBRARIES real_driver_support)
add_real_driver_program(urchin-real-workloads SOURCES workloads.cpp LIBRARIES real_driver_support)

if(2026.1 IN_LIST URCHIN_LATER_RELEASES)
  add_real_driver_support(-2026.1)
  add_real_driver_program(urchin-real-checks-2026.1
    SOURCES host_task_test.cpp LIBRARIES real_driver_support-2026.1 GTest::gtest_main)
  add_dependencies(real_drivers_runtime ur_adapter_opencl-2026.1 ur_adapter_level_zero-2026.1)
endif()

# For Mesa's rusticl, whose tests run the programs of test/features.
add_library(libclc_shim MODULE libclc_shim.c)
target_link_libraries(libclc_shim PRIVATE urchin_warnings ${CMAKE_DL_LIBS})
set_target_properties(libclc_shim PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_target(rusticl_runtime DEPENDS urchin ur_loader ur_adapter_opencl)
if(2026.0 IN_LIST URCHIN_LATER_RELEASES)
  add_dependencies(rusticl_runtime ur_loader-2026.0 ur_adapter_opencl-2026.0)
endif()
