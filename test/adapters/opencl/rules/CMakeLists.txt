# The rules of OpenCL that a CPU driver lets pass. The strict layer enforces them over PoCL.
file(GLOB files CONFIGURE_DEPENDS *.cpp)
add_executable(urchin-opencl-rules-tests ${files})
target_include_directories(urchin-opencl-rules-tests PRIVATE ${PROJECT_SOURCE_DIR}/test/drivers)
target_link_libraries(urchin-opencl-rules-tests PRIVATE conformance_support)
target_precompile_headers(urchin-opencl-rules-tests REUSE_FROM urchin-conformance)
if(NOT URCHIN_SANITIZE)
  target_link_options(urchin-opencl-rules-tests PRIVATE -static-libstdc++ -static-libgcc)
endif()
add_dependencies(urchin-opencl-rules-tests opencl_strict_layer)
# PoCL makes one device for each kind of device that the layer imitates.
add_opencl_driver_test(opencl.rules urchin-opencl-rules-tests pocl
  ENV OPENCL_LAYERS=$<TARGET_FILE:opencl_strict_layer> "POCL_DEVICES=cpu cpu cpu cpu cpu cpu")
