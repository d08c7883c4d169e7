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
# Streams and locales would double the size of each library, and run code at load time.
target_compile_definitions(urchin_internal INTERFACE FMT_STATIC_THOUSANDS_SEPARATOR=44)
target_compile_options(urchin_internal INTERFACE
  -fvisibility=hidden -fvisibility-inlines-hidden -ffunction-sections -fdata-sections -fno-plt
  -ffile-prefix-map=${URCHIN_GENERATED}/=generated/ -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)

# What differs between releases is compiled for each of them, and the rest once. That is sound
# because no release changes a value or a structure of ur_api.h, which abi.releases checks, and
# because what is compiled once links this target, which hides the tables and the changed functions.
add_library(urchin_compiled_once INTERFACE)
target_compile_options(urchin_compiled_once INTERFACE
  -include${URCHIN_GENERATED}/base/compiled_once.hpp)

foreach(release IN LISTS URCHIN_LATER_RELEASES)
  install(DIRECTORY ${URCHIN_GENERATED}-${release}/include/ DESTINATION include/urchin/${release})
endforeach()

# Has TARGET compiled with a later release's headers, and gives it that release's folder.
function(urchin_for_release target release)
  set(generated ${URCHIN_GENERATED}-${release})
  target_include_directories(${target} BEFORE PRIVATE ${generated} PUBLIC ${generated}/include)
  string(REPLACE "-${release}" "" name ${target})
  get_target_property(type ${target} TYPE)
  if(type STREQUAL SHARED_LIBRARY)
    set_target_properties(${target} PROPERTIES
      OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/urchin/${release})
  endif()
endfunction()

# Makes TARGET one of the libraries that live in other people's processes: self-contained, exporting
# only what MAP lists, and never unloaded, since a driver's threads may still call into it.
# A further argument is its release, if that is a later one.
function(urchin_shared_library target map)
  set_target_properties(${target} PROPERTIES SOVERSION 0 LINK_DEPENDS ${map})
  target_link_options(${target} PRIVATE
    LINKER:--version-script=${map} LINKER:-Bsymbolic,--gc-sections,--as-needed,-z,nodelete)
  # A sanitizer's runtime needs the shared C++ library, and is linked into the program.
  if(NOT URCHIN_SANITIZE)
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc LINKER:--no-undefined)
  endif()
  set(destination lib)
  if(ARGN)
    urchin_for_release(${target} ${ARGN})
    set(destination lib/urchin/${ARGN})
  endif()
  install(TARGETS ${target} LIBRARY DESTINATION ${destination})
endfunction()

# Builds libur_adapter_NAME from the given files and the shared code, which is compiled for each
# adapter so that it calls the adapter's classes directly.
# WITH_STREAMS adds core/streams. DRIVER is the target with the driver's headers.
function(urchin_adapter name)
  cmake_parse_arguments(PARSE_ARGV 1 arg WITH_STREAMS DRIVER "")
  set(own_files ${arg_UNPARSED_ARGUMENTS})
  set(code ${name}_code)
  set(shared ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  file(GLOB_RECURSE shared_files CONFIGURE_DEPENDS ${shared}/core/*.cpp ${shared}/abi/*.cpp)
  file(GLOB stream_files CONFIGURE_DEPENDS ${shared}/core/streams/*.cpp)
  list(REMOVE_ITEM shared_files ${stream_files})
  if(arg_WITH_STREAMS)
    list(APPEND own_files ${stream_files})
  endif()

  # What it takes to include the adapter's classes.
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH parent)
  add_library(${name}_backend INTERFACE)
  target_include_directories(${name}_backend INTERFACE ${parent})
  target_compile_definitions(${name}_backend INTERFACE URCHIN_BACKEND_HEADER="${name}/backend.hpp")
  target_link_libraries(${name}_backend INTERFACE urchin_internal ${arg_DRIVER})

  add_library(${code} OBJECT ${own_files} ${shared_files})
  # Every file includes all the classes, so a few large units build several times faster.
  set_target_properties(${code} PROPERTIES UNITY_BUILD ${URCHIN_UNITY} UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${own_files} PROPERTIES UNITY_GROUP driver)
  set_source_files_properties(${shared_files} PROPERTIES UNITY_GROUP shared)
  target_link_libraries(${code} PUBLIC ${name}_backend PRIVATE urchin_compiled_once)

  # Nothing else is compiled until the adapter's classes meet core/contract.hpp.
  set(check ${name}_contract_check)
  add_library(${check} OBJECT ${URCHIN_GENERATED}/adapters/${name}/contract_check.cpp)
  target_link_libraries(${check} PRIVATE ${name}_backend urchin_compiled_once)
  target_compile_definitions(${check} PRIVATE $<$<BOOL:${arg_WITH_STREAMS}>:URCHIN_WITH_STREAMS>)
  add_custom_target(${name}_contract DEPENDS ${check} $<TARGET_OBJECTS:${check}>)
  add_dependencies(${code} ${name}_contract)

  foreach(release IN ITEMS "" ${URCHIN_LATER_RELEASES})
    set(suffix "")
    if(release)
      set(suffix -${release})
    endif()
    set(generated ${URCHIN_GENERATED}${suffix}/adapters/${name})
    add_library(ur_adapter_${name}${suffix} SHARED ${generated}/boundary.cpp)
    target_link_libraries(ur_adapter_${name}${suffix} PRIVATE ${code} urchin_base${suffix})
    urchin_shared_library(ur_adapter_${name}${suffix} ${generated}/exports.map ${release})
  endforeach()
endfunction()

foreach(folder IN ITEMS base loader tools python)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
