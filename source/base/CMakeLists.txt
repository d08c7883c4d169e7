file(GLOB files CONFIGURE_DEPENDS *.cpp ${URCHIN_GENERATED}/base/*.cpp)
add_library(urchin_base STATIC ${files})
target_link_libraries(urchin_base PUBLIC urchin_internal PRIVATE nlohmann_json::nlohmann_json)
# Streams and locales would double the size of each library, and run code at load time.
target_compile_definitions(urchin_base PRIVATE JSON_NO_IO PUBLIC FMT_STATIC_THOUSANDS_SEPARATOR=44)
