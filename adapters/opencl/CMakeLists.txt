if(NOT OpenCL_FOUND)
  message(STATUS "Left out the OpenCL adapter: the OpenCL headers or libOpenCL were not found")
  return()
endif()

file(GLOB files CONFIGURE_DEPENDS *.cpp)
urchin_adapter(opencl ${files})
# Linked, not opened: the SYCL runtime finds OpenCL's functions through this library.
target_link_libraries(ur_adapter_opencl PRIVATE OpenCL::OpenCL)
