if(NOT TARGET urchin_cuda_headers)
  message(STATUS "Left out the CUDA adapter: found no cuda.h of CUDA 12.4 or later; "
                 "URCHIN_CUDA_ROOT names a toolkit")
  return()
endif()

file(GLOB files CONFIGURE_DEPENDS *.cpp)
urchin_adapter(cuda WITH_STREAMS DRIVER urchin_cuda_headers ${files})
