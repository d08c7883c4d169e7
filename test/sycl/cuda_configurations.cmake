# The SYCL programs on the CUDA adapter, over the stand-in for NVIDIA's driver.

set(cuda_adapter $<TARGET_FILE:ur_adapter_cuda>)
set(on_stand_in
    LD_LIBRARY_PATH=$<TARGET_FILE_DIR:cuda_stand_in>:${dpcpp}/lib CUDA_STAND_IN_STRICT=1
    ONEAPI_DEVICE_SELECTOR=cuda:* SYCL_UR_CUDA_ENABLE_IMAGE_SUPPORT=1 URCHIN_TEST_HASH_STEPS=20000)

# A CUDA graph cannot prefetch, so this case draws a warning. It has a test of its own below.
set(warns graphs.recordedPrefetchKeepsTheOrder)

function(add_cuda_configuration name loader)
  add_configuration(${name} ${loader} ${cuda_adapter} SKIP ${warns} ENV ${on_stand_in} ${ARGN})
endfunction()

set(everything PROGRAMS ${cuda_programs})
# A process starts so quickly on the stand-in that every run can afford the full count of exits.
add_cuda_configuration(cuda ${our_loader} ${everything} ENV URCHIN_TEST_EXITS=200)
add_cuda_configuration(cuda_in_order ${our_loader} ENV URCHIN_TEST_IN_ORDER=1
                       PROGRAMS ${on_either_queue} SAMPLE ${in_order_sample})
add_cuda_configuration(cuda_intel_loader ${intel_loader} ${everything}
                       ENV UR_ADAPTERS_FORCE_LOAD=${cuda_adapter}
                       SAMPLE ${loader_sample} cuda_errors cuda_images)
add_cuda_configuration(cuda_validated ${our_loader} ${everything} ENV ${validation}
                       SKIP ${unfit_for_validation}
                       SAMPLE ${validation_sample} cuda_images cuda_interop cuda_memory)
# The oldest driver cannot describe a kernel's parameters.
add_cuda_configuration(cuda_12_0 ${our_loader} ENV CUDA_STAND_IN_VERSION=12000
                       PROGRAMS async cuda_launches graphs kernel_bundles kernels)

# As under WSL, where a graph cannot copy shared USM.
add_cuda_configuration(cuda_wsl ${our_loader} ENV CUDA_STAND_IN_CONCURRENT_MANAGED=0 PROGRAMS graphs)

set(on_both PROGRAMS two_backends ENV ONEAPI_DEVICE_SELECTOR=*:*)
add_cuda_configuration(cuda ${our_loader} ${on_both})
add_cuda_configuration(cuda_intel_loader ${intel_loader} ${on_both}
                       ENV UR_ADAPTERS_FORCE_LOAD=${our_adapter},${cuda_adapter})
add_cuda_configuration(cuda_validated ${our_loader} ${on_both} ENV ${validation})

add_sycl_test(cuda.prefetch_in_a_graph STDERR "WARNING.*prefetch"
  ENV ${on_stand_in} URCHIN_TEST_LOADER=${our_loader} URCHIN_TEST_ADAPTER=${cuda_adapter}
  COMMAND ${urchin} run -- ${CMAKE_CURRENT_BINARY_DIR}/graphs recordedPrefetchKeepsTheOrder)
