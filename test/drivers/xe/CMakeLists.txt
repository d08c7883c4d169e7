# Unlike the other doubles it is a shared library, so that a test can link to its controls.
add_library(fake_xe SHARED address_space.cpp card.cpp copy_commands.cpp counters.cpp engine.cpp
            exports.cpp queries.cpp registers.cpp render_commands.cpp)
set_target_properties(fake_xe PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(fake_xe INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(fake_xe PRIVATE urchin_warnings Threads::Threads)
