# In a wheel the package holds the installation, and pyproject.toml puts it in place.
if(SKBUILD AND PROJECT_IS_TOP_LEVEL)
  return()
endif()

# The package finds its loader three folders up, in the build tree as in an installation.
set(destination lib/python3/site-packages/urchin)
file(GLOB files CONFIGURE_DEPENDS urchin/*.py urchin/py.typed)
add_custom_target(urchin_python ALL
  COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/${destination}
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${files} ${PROJECT_BINARY_DIR}/${destination}
  COMMENT "Copying the Python package" VERBATIM)
install(FILES ${files} DESTINATION ${destination})
