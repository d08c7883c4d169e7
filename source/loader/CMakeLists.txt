# Of the loader and the layers, only the generated files and these two, which read the dispatch
# tables, are compiled for each release.
set(table_readers ${PROJECT_SOURCE_DIR}/source/layers/slots.cpp
                  ${PROJECT_SOURCE_DIR}/source/loader/event_wait.cpp)

file(GLOB_RECURSE own_files CONFIGURE_DEPENDS *.cpp ${PROJECT_SOURCE_DIR}/source/layers/*.cpp)
list(REMOVE_ITEM own_files ${table_readers})
add_library(urchin_loader_code OBJECT ${own_files})
target_link_libraries(urchin_loader_code PRIVATE urchin_internal urchin_compiled_once)
urchin_unity(urchin_loader_code)
# Its using-directives would reach the files after it.
set_source_files_properties(subscriptions.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# A further argument is the release, if that is a later one.
function(add_loader suffix)
  set(generated ${URCHIN_GENERATED}${suffix})
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${generated}/loader/*.cpp ${generated}/layers/*.cpp)
  add_library(ur_loader${suffix} SHARED
    $<TARGET_OBJECTS:urchin_loader_code> ${table_readers} ${files})
  target_link_libraries(ur_loader${suffix} PUBLIC urchin_headers PRIVATE urchin_base${suffix})
  urchin_shared_library(ur_loader${suffix} ${generated}/loader/exports.map ${ARGN})
  # The small files spend most of their time on the same headers, so they are compiled as one unit.
  list(FILTER files EXCLUDE REGEX "/(exports|parameters|printers)\\.cpp$")
  set_source_files_properties(${table_readers} ${files} PROPERTIES UNITY_GROUP small)
  set_target_properties(ur_loader${suffix} PROPERTIES
    UNITY_BUILD ${URCHIN_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

add_loader("")
foreach(release IN LISTS URCHIN_LATER_RELEASES)
  add_loader(-${release} ${release})
endforeach()
