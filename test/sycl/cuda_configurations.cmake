# The SYCL programs on the CUDA adapter, over the stand-in for NVIDIA's driver.

set(cuda_adapter $<TARGET_FILE:ur_adapter_cuda>)
set(on_stand_in
    LD_LIBRARY_PATH=$<TARGET_FILE_DIR:cuda_stand_in>:${dpcpp}/lib CUDA_STAND_IN_STRICT=1
    ONEAPI_DEVICE_SELECTOR=cuda:* SYCL_UR_CUDA_ENABLE_IMAGE_SUPPORT=1 URCHIN_TEST_HASH_STEPS=20000)

add_configuration(cuda ${our_loader} ${cuda_adapter} PROGRAMS ${cuda_programs} ENV ${on_stand_in})
add_configuration(cuda_intel_loader ${intel_loader} ${cuda_adapter} PROGRAMS ${cuda_programs}
                  ENV ${on_stand_in} UR_ADAPTERS_FORCE_LOAD=${cuda_adapter})
add_configuration(cuda_validated ${our_loader} ${cuda_adapter} PROGRAMS ${cuda_programs}
                  ENV ${on_stand_in} ${validation})
# The oldest driver cannot describe a kernel's parameters.
add_configuration(cuda_12_0 ${our_loader} ${cuda_adapter}
                  PROGRAMS async cuda_launches graphs kernel_bundles kernels
                  ENV ${on_stand_in} CUDA_STAND_IN_VERSION=12000)

set(on_both ${on_stand_in} ONEAPI_DEVICE_SELECTOR=*:*)
add_configuration(cuda ${our_loader} ${cuda_adapter} PROGRAMS two_backends ENV ${on_both})
add_configuration(cuda_intel_loader ${intel_loader} ${cuda_adapter} PROGRAMS two_backends
                  ENV ${on_both} UR_ADAPTERS_FORCE_LOAD=${our_adapter},${cuda_adapter})
add_configuration(cuda_validated ${our_loader} ${cuda_adapter} PROGRAMS two_backends
                  ENV ${on_both} ${validation})
