if(NOT OpenCL_FOUND)
  message(STATUS "Left out the OpenCL adapter: the OpenCL headers or libOpenCL were not found")
  return()
endif()

file(GLOB files CONFIGURE_DEPENDS *.cpp)
# Linked, not opened: the SYCL runtime finds OpenCL's functions through this library.
urchin_adapter(opencl DRIVER OpenCL::OpenCL ${files})
