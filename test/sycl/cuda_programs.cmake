# The SYCL programs for NVIDIA GPUs. If CUDA's tools are there, this sets:
#   for_both_backends  the flags that give a program code for both CUDA and OpenCL
#   cuda_programs      what runs on a CUDA device alone
# and the global property URCHIN_SYCL_CUDA_BINARIES, which lists all that runs on one.

if(NOT EXISTS ${URCHIN_CUDA_ROOT}/bin/ptxas OR NOT TARGET urchin_cuda_headers)
  message(STATUS "Left out the SYCL tests for NVIDIA GPUs: URCHIN_CUDA_ROOT has no bin/ptxas")
  return()
endif()
file(STRINGS ${URCHIN_CUDA_INCLUDE_DIR}/cuda.h is_cuda_12 REGEX "^#define CUDA_VERSION 12")
if(NOT is_cuda_12)
  message(STATUS "Left out the SYCL tests for NVIDIA GPUs: DPC++ 2025.3 needs CUDA 12's tools")
  return()
endif()

# The compiler wants a toolkit's layout, which a conda prefix lacks.
set(toolkit ${CMAKE_CURRENT_BINARY_DIR}/cuda-toolkit)
file(MAKE_DIRECTORY ${toolkit})
file(CREATE_LINK ${URCHIN_CUDA_ROOT}/bin ${toolkit}/bin SYMBOLIC)
file(CREATE_LINK ${URCHIN_CUDA_ROOT}/nvvm ${toolkit}/nvvm SYMBOLIC)
file(CREATE_LINK ${URCHIN_CUDA_INCLUDE_DIR} ${toolkit}/include SYMBOLIC)

# A driver compiles PTX for any later GPU, but refuses PTX that is newer than itself. CUDA 12.0
# knows PTX 8.0; the compiler's default needs CUDA 12.8.
set(nvptx nvptx64-nvidia-cuda)
set(cuda_flags --cuda-path=${toolkit} --cuda-feature=+ptx80)
set(from_sm_75 ${cuda_flags} -Xsycl-target-backend=${nvptx} --cuda-gpu-arch=sm_75)
set(from_sm_90 ${cuda_flags} -Xsycl-target-backend=${nvptx} --cuda-gpu-arch=sm_90)
set(for_both_backends -fsycl-targets=${nvptx},spir64 ${from_sm_75})
set(for_cuda -fsycl-targets=${nvptx} ${from_sm_75})

set(cuda_programs cuda_errors cuda_groups cuda_images cuda_launches cuda_maths cuda_memory)
foreach(program IN LISTS cuda_programs)
  add_program(${program} FLAGS ${for_cuda})
endforeach()
add_program(cuda_clusters FLAGS -fsycl-targets=${nvptx} ${from_sm_90})
add_program(cuda_device_globals SOURCE device_globals FLAGS ${for_cuda})
add_program(cuda_interop FLAGS ${for_cuda} -isystem ${toolkit}/include LIBRARIES -ldl)
add_program(cuda_blas FLAGS ${for_cuda} -isystem ${toolkit}/include LIBRARIES -ldl)
# On a GPU of compute capability 9.0, these run the compiler's own machine code, with no JIT.
add_program(groups_sm_90 SOURCE cuda_groups FLAGS -fsycl-targets=${nvptx} ${from_sm_90})
set(only_for_bundle cuda_blas groups_sm_90)
if(URCHIN_TEST_ALL)
  add_program(kernels_sm_90 SOURCE kernels FLAGS -fsycl-targets=${nvptx} ${from_sm_90})
  list(APPEND only_for_bundle kernels_sm_90)
endif()
add_program(spir64_only)
add_program(two_backends FLAGS ${for_both_backends})
list(APPEND cuda_programs
     cuda_clusters cuda_device_globals cuda_interop spir64_only ${portable_programs})

set(for_bundle ${cuda_programs} ${only_for_bundle} two_backends)
list(TRANSFORM for_bundle PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)
set_property(GLOBAL PROPERTY URCHIN_SYCL_CUDA_BINARIES ${for_bundle})
