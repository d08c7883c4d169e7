# What the tests of a sanitized build run with.
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_LIST_DIR}/options.cmake)

# A sanitizer needs the shared C++ library, and the drivers from conda need a newer one than the
# system's. Their folders also hold another compiler's sanitizers, which an RPATH keeps out.
set(runtime ${CMAKE_CURRENT_BINARY_DIR}/runtime)
file(REMOVE_RECURSE ${runtime})
file(MAKE_DIRECTORY ${runtime})
foreach(prefix IN ITEMS ${URCHIN_ZE_LOADER_ROOT} ${URCHIN_POCL_ROOT} ${URCHIN_DPCPP_ROOT})
  foreach(name IN ITEMS libstdc++.so.6 libgcc_s.so.1)
    file(CREATE_LINK ${prefix}/lib/${name} ${runtime}/${name} SYMBOLIC)
  endforeach()
endforeach()
foreach(name IN ITEMS asan tsan ubsan)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=lib${name}.so
                  OUTPUT_VARIABLE library OUTPUT_STRIP_TRAILING_WHITESPACE)
  file(REAL_PATH ${library} library)
  if(EXISTS ${library} AND library MATCHES "lib${name}\\.so\\.[0-9]+")
    file(CREATE_LINK ${library} ${runtime}/${CMAKE_MATCH_0} SYMBOLIC)
  endif()
endforeach()

add_library(sanitizer_runtime INTERFACE)
target_link_options(sanitizer_runtime INTERFACE LINKER:--disable-new-dtags LINKER:-rpath,${runtime})
