# CPack reads this once for each generator.
if(CPACK_GENERATOR STREQUAL "DEB")
  # On the system's library path, our loader could displace that of an installed oneAPI.
  set(CPACK_PACKAGING_INSTALL_PREFIX /opt/urchin)
  set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/link_into_usr.cmake)
endif()
