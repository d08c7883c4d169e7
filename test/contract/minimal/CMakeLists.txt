# The adapter's name is that of this folder. Add `DRIVER target` for a driver's headers.
file(GLOB files CONFIGURE_DEPENDS *.cpp)
urchin_adapter(minimal ${files})
