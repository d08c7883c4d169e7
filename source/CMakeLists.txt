add_library(urchin_headers INTERFACE)
target_include_directories(urchin_headers INTERFACE ${URCHIN_GENERATED}/include)
install(DIRECTORY ${URCHIN_GENERATED}/include/ DESTINATION include)

# How all of the product is compiled.
add_library(urchin_internal INTERFACE)
target_include_directories(urchin_internal INTERFACE
  ${CMAKE_CURRENT_SOURCE_DIR} ${URCHIN_GENERATED}
  $<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(urchin_internal INTERFACE
  urchin_headers urchin_warnings Threads::Threads ${CMAKE_DL_LIBS})
target_compile_options(urchin_internal INTERFACE
  -fvisibility=hidden -fvisibility-inlines-hidden -ffunction-sections -fdata-sections -fno-plt
  -ffile-prefix-map=${URCHIN_GENERATED}/=generated/ -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)

# Makes TARGET one of the libraries that live in other people's processes: self-contained, exporting
# only what MAP lists, and never unloaded, since a driver's threads may still call into it.
function(urchin_shared_library target map)
  set_target_properties(${target} PROPERTIES SOVERSION 0 LINK_DEPENDS ${map})
  target_link_options(${target} PRIVATE
    LINKER:--version-script=${map} LINKER:-Bsymbolic,--gc-sections,--as-needed,-z,nodelete)
  # A sanitizer's runtime needs the shared C++ library, and is linked into the program.
  if(NOT URCHIN_SANITIZE)
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc LINKER:--no-undefined)
  endif()
  install(TARGETS ${target} LIBRARY DESTINATION lib)
endfunction()

# Builds libur_adapter_NAME from the given files and the shared code, which is compiled for each
# adapter so that it calls the adapter's classes directly.
# WITH_STREAMS adds core/streams.
function(urchin_adapter name)
  cmake_parse_arguments(PARSE_ARGV 1 arg WITH_STREAMS "" "")
  set(own_files ${arg_UNPARSED_ARGUMENTS})
  set(target ur_adapter_${name})
  set(shared ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  file(GLOB shared_files CONFIGURE_DEPENDS ${shared}/core/*.cpp ${shared}/abi/*.cpp)
  if(arg_WITH_STREAMS)
    file(GLOB stream_files CONFIGURE_DEPENDS ${shared}/core/streams/*.cpp)
    list(APPEND own_files ${stream_files})
  endif()
  add_library(${target} SHARED
    ${own_files} ${shared_files} ${URCHIN_GENERATED}/adapters/${name}/boundary.cpp)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/adapters)
  # Every file includes all the classes, so a few large units build several times faster.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${URCHIN_UNITY} UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${own_files} PROPERTIES UNITY_GROUP driver)
  set_source_files_properties(${shared_files} PROPERTIES UNITY_GROUP shared)
  target_compile_definitions(${target} PRIVATE URCHIN_BACKEND_HEADER="${name}/backend.hpp")
  target_link_libraries(${target} PRIVATE urchin_base)
  urchin_shared_library(${target} ${URCHIN_GENERATED}/adapters/${name}/exports.map)
endfunction()

foreach(folder IN ITEMS base loader tools python)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
