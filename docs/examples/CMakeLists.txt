if(NOT TARGET ur_adapter_opencl)
  message(STATUS "The examples are left out: they need the OpenCL adapter")
  return()
endif()

add_executable(example_launch c/launch.c)
set_target_properties(example_launch PROPERTIES
  OUTPUT_NAME launch C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(example_launch PRIVATE -pedantic)
target_link_libraries(example_launch PRIVATE ur_loader urchin_headers urchin_warnings OpenCL::OpenCL)
add_dependencies(example_launch ur_adapter_opencl)

if(URCHIN_BUILD_TESTS AND NOT URCHIN_SANITIZE)
  add_test(NAME examples.launch COMMAND urchin run --log quiet -- $<TARGET_FILE:example_launch>)
  set_tests_properties(examples.launch PROPERTIES LABELS examples TIMEOUT 120)
endif()

if(URCHIN_DPCPP_ROOT AND NOT URCHIN_SANITIZE)
  set(dpcpp ${URCHIN_DPCPP_ROOT})
  # Of all that activating the conda prefix does, icpx needs only ICPXCFG.
  add_custom_command(
    OUTPUT saxpy
    COMMAND ${CMAKE_COMMAND} -E env ICPXCFG=${dpcpp}/bin/x86_64-conda-linux-gnu-icpx.cfg
            ${dpcpp}/bin/icpx -fsycl ${CMAKE_CURRENT_SOURCE_DIR}/sycl/saxpy.cpp -o saxpy
    DEPENDS sycl/saxpy.cpp
    COMMENT "Compiling saxpy.cpp with icpx"
    VERBATIM)
  add_custom_target(example_saxpy ALL DEPENDS saxpy)

  if(URCHIN_BUILD_TESTS)
    add_test(NAME examples.saxpy COMMAND urchin run -- ${CMAKE_CURRENT_BINARY_DIR}/saxpy)
    set_tests_properties(examples.saxpy PROPERTIES
      LABELS examples TIMEOUT 120
      ENVIRONMENT "LD_LIBRARY_PATH=${dpcpp}/lib;OCL_ICD_VENDORS=${dpcpp}/etc/OpenCL/vendors")
  endif()
endif()
