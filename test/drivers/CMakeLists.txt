# Test doubles. They stay out of lib/, where the loader would find them, and are never installed.
function(add_test_double name)
  add_library(${name} MODULE ${ARGN})
  set_target_properties(${name} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE urchin_headers urchin_warnings ${CMAKE_DL_LIBS})
  target_link_options(${name} PRIVATE LINKER:-Bsymbolic)
endfunction()

add_test_double(fake_adapter adapter/fake_adapter.cpp)
add_test_double(fake_old_adapter adapter/fake_adapter.cpp)
target_compile_definitions(fake_old_adapter PRIVATE FAKE_API_VERSION=UR_API_VERSION_0_11)
add_test_double(fake_plain_library adapter/fake_plain_library.cpp)
add_test_double(fake_unlinkable_library adapter/fake_plain_library.cpp)
target_compile_definitions(fake_unlinkable_library PRIVATE FAKE_MISSING_SYMBOL)

if(TARGET ur_adapter_opencl)
  add_test_double(fake_opencl opencl/dispatch.cpp opencl/objects.cpp opencl/queries.cpp)
  target_include_directories(fake_opencl SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
  add_test_double(opencl_fault_layer opencl/fault_layer.cpp)
  file(GLOB files CONFIGURE_DEPENDS opencl/strict_layer/*.cpp)
  add_test_double(opencl_strict_layer ${files})
  add_test_double(opencl_nvidia_layer opencl/nvidia_layer.cpp)
  foreach(layer opencl_fault_layer opencl_nvidia_layer opencl_strict_layer)
    target_include_directories(${layer} PRIVATE .)
    target_include_directories(${layer} SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
    set_target_properties(${layer} PROPERTIES CXX_VISIBILITY_PRESET default)
    if(NOT URCHIN_SANITIZE)
      target_link_options(${layer} PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
    endif()
  endforeach()
  file(GENERATE OUTPUT vendors/fake.icd CONTENT "$<TARGET_FILE:fake_opencl>\n")
endif()

if(TARGET urchin_cuda_headers)
  add_subdirectory(ptx)
  add_subdirectory(cuda)
endif()

if(TARGET urchin_current_ze_headers AND OpenCL_FOUND AND URCHIN_DPCPP_ROOT)
  add_subdirectory(level_zero)
endif()

# Intel's GPU driver exists for x86-64 only, and cannot run under a sanitizer.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND NOT URCHIN_SANITIZE)
  add_subdirectory(xe)
endif()
