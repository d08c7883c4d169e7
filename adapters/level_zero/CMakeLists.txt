if(NOT TARGET urchin_ze_headers)
  message(STATUS "Left out the Level Zero adapter: level_zero/ze_api.h was not found")
  return()
endif()

file(GLOB files CONFIGURE_DEPENDS *.cpp)
urchin_adapter(level_zero WITH_STREAMS DRIVER urchin_ze_headers ${files})
