# Kernels that need what a device says it lacks, and drivers that SYCL programs do not get. These
# tests use a layer that makes a driver deny features. scripts/test-drivers runs the same programs
# on Mesa's rusticl.

set(modules)
foreach(name IN ITEMS atomics fence generic groups library library_user unusual variable)
  compile_to_spirv(${CMAKE_CURRENT_SOURCE_DIR}/${name}.cl module -cl-std=CL2.0)
  list(APPEND modules ${module})
endforeach()

add_executable(urchin-feature-client client.cpp)
target_link_libraries(urchin-feature-client PRIVATE ur_loader urchin_warnings)
# Drivers bring a newer C++ library than the system's.
target_link_options(urchin-feature-client PRIVATE -static-libstdc++ -static-libgcc)

add_library(opencl_denying_layer MODULE denying_layer.cpp)
target_include_directories(opencl_denying_layer SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_link_libraries(opencl_denying_layer PRIVATE urchin_warnings)
set_target_properties(opencl_denying_layer PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# Builds sycl/cases.cpp with the further arguments, and adds the result to the list `programs`.
function(add_sycl_cases name)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/sycl/cases.cpp)
  set(tools ${URCHIN_DPCPP_ROOT}/bin)
  add_custom_command(
    OUTPUT ${name}
    COMMAND ${CMAKE_COMMAND} -E env ICPXCFG=${tools}/x86_64-conda-linux-gnu-icpx.cfg ${tools}/icpx
            -fsycl -std=c++20 -O2 -Wall -Wextra -Werror ${ARGN} ${source} -o ${name}
    DEPENDS ${source}
    COMMENT "Compiling ${name} with icpx"
    VERBATIM)
  set(programs ${programs} ${CMAKE_CURRENT_BINARY_DIR}/${name} PARENT_SCOPE)
endfunction()

set(programs)
add_sycl_cases(sycl_cases -fsycl-device-code-split=per_kernel)
# Other forms in which `urchin doctor` must find the kernels.
add_sycl_cases(compressed_library.so -shared -fPIC --offload-compress)
add_sycl_cases(new_driver --offload-new-driver)

add_custom_target(feature_tests ALL DEPENDS ${modules} ${programs})
add_dependencies(feature_tests urchin-feature-client opencl_denying_layer)

if(URCHIN_POCL_ROOT)
  urchin_pytest(kernels withholding own_kernels)
  set_property(TEST features.kernels features.withholding features.own_kernels APPEND PROPERTY
               ENVIRONMENT URCHIN_POCL_ROOT=${URCHIN_POCL_ROOT})
endif()
