file(GLOB files CONFIGURE_DEPENDS
     *.cpp ../layers/*.cpp ${URCHIN_GENERATED}/loader/*.cpp ${URCHIN_GENERATED}/layers/*.cpp)
add_library(ur_loader SHARED ${files})
target_link_libraries(ur_loader PUBLIC urchin_headers PRIVATE urchin_base)
urchin_shared_library(ur_loader ${URCHIN_GENERATED}/loader/exports.map)
