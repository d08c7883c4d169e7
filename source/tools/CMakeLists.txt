file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cpp)
add_executable(urchin ${files})
target_link_libraries(urchin PRIVATE urchin_base CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(urchin PRIVATE URCHIN_VERSION="${PROJECT_VERSION}")
# Its time goes to drivers and children, and this builds much faster.
target_compile_options(urchin PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(urchin PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
install(TARGETS urchin RUNTIME DESTINATION bin)

# A driver may need a newer C++ library than the system's, and a process holds only one.
if(NOT URCHIN_SANITIZE)
  target_link_options(urchin PRIVATE -static-libstdc++ -static-libgcc)
endif()

# Under this name it runs `urchin info`.
set(urinfo ${PROJECT_BINARY_DIR}/bin/urinfo)
add_custom_command(TARGET urchin POST_BUILD BYPRODUCTS ${urinfo}
                   COMMAND ${CMAKE_COMMAND} -E create_symlink urchin ${urinfo})
install(PROGRAMS ${urinfo} DESTINATION bin)
