# Defines Urchin::loader, and unified-runtime::loader for projects written against upstream.
get_filename_component(_urchin_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(_urchin_prefix "${_urchin_prefix}/../../.." ABSOLUTE)

if(NOT TARGET Urchin::loader)
  add_library(Urchin::loader SHARED IMPORTED)
  set_target_properties(Urchin::loader PROPERTIES
    IMPORTED_LOCATION "${_urchin_prefix}/lib/libur_loader.so.0"
    IMPORTED_SONAME libur_loader.so.0
    INTERFACE_INCLUDE_DIRECTORIES "${_urchin_prefix}/include")
endif()
if(NOT TARGET unified-runtime::loader)
  add_library(unified-runtime::loader INTERFACE IMPORTED)
  set_target_properties(unified-runtime::loader PROPERTIES INTERFACE_LINK_LIBRARIES Urchin::loader)
endif()
unset(_urchin_prefix)
