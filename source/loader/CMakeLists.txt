file(GLOB_RECURSE own_files CONFIGURE_DEPENDS *.cpp ../layers/*.cpp)

# A further argument is the release, if that is a later one.
function(add_loader suffix)
  set(generated ${URCHIN_GENERATED}${suffix})
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${generated}/loader/*.cpp ${generated}/layers/*.cpp)
  add_library(ur_loader${suffix} SHARED ${own_files} ${files})
  target_link_libraries(ur_loader${suffix} PUBLIC urchin_headers PRIVATE urchin_base${suffix})
  urchin_shared_library(ur_loader${suffix} ${generated}/loader/exports.map ${ARGN})
  set_target_properties(ur_loader${suffix} PROPERTIES UNITY_BUILD ${URCHIN_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()
set_source_files_properties(${own_files} PROPERTIES UNITY_GROUP own)
# Its using-directives would reach the files after it.
set_source_files_properties(subscriptions.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_loader("")
foreach(release IN LISTS URCHIN_LATER_RELEASES)
  add_loader(-${release} ${release})
endforeach()
