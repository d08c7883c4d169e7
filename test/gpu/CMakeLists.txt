# The bundle for machines with a GPU: the install component gpu_bundle, which scripts/gpu-check
# finishes, and the target of that name, which builds what goes into it.

get_property(sycl_programs GLOBAL PROPERTY URCHIN_SYCL_CUDA_BINARIES)
if(NOT sycl_programs OR NOT TARGET ur_adapter_cuda)
  return()
endif()

find_package(Threads REQUIRED)
add_executable(urchin-cuda-probe probe/main.cpp probe/memory.cpp probe/waits.cpp probe/work.cpp)
target_include_directories(urchin-cuda-probe PRIVATE ../drivers)
target_link_libraries(urchin-cuda-probe PRIVATE
  urchin_cuda_headers urchin_warnings Threads::Threads ${CMAKE_DL_LIBS})
target_compile_options(urchin-cuda-probe PRIVATE -O0)
set_target_properties(urchin-cuda-probe PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")

set(targets urchin urchin-cuda-probe urchin-conformance urchin-bench-cuda
            ur_loader ur_adapter_cuda ur_adapter_opencl)
add_custom_target(gpu_bundle)
add_dependencies(gpu_bundle ${targets} sycl_tests)

set(in_bundle COMPONENT gpu_bundle EXCLUDE_FROM_ALL)
install(TARGETS ${targets}
        RUNTIME DESTINATION bin ${in_bundle} LIBRARY DESTINATION lib NAMELINK_SKIP ${in_bundle})
foreach(release IN LISTS URCHIN_LATER_RELEASES)
  set(libraries ur_loader-${release} ur_adapter_cuda-${release})
  add_dependencies(gpu_bundle ${libraries} urchin-conformance-${release})
  install(TARGETS ${libraries} LIBRARY DESTINATION later/${release} NAMELINK_SKIP ${in_bundle})
  install(PROGRAMS $<TARGET_FILE:urchin-conformance-${release}> DESTINATION later/${release}
          RENAME urchin-conformance ${in_bundle})
endforeach()
install(PROGRAMS ${sycl_programs} DESTINATION sycl ${in_bundle})
install(PROGRAMS run DESTINATION . ${in_bundle})

# Copies the library behind a chain of links, under the name that programs ask for.
function(carry path name)
  file(REAL_PATH ${path} file)
  install(PROGRAMS ${file} DESTINATION lib RENAME ${name} ${in_bundle})
endfunction()

# The SYCL programs need a C++ library as new as DPC++'s own.
foreach(name IN ITEMS libsycl.so.8 libstdc++.so.6 libgcc_s.so.1)
  carry(${URCHIN_DPCPP_ROOT}/lib/${name} ${name})
endforeach()
carry(${OpenCL_LIBRARY} libOpenCL.so.1)
find_package(benchmark REQUIRED)
get_target_property(benchmark_type benchmark::benchmark TYPE)
if(benchmark_type STREQUAL SHARED_LIBRARY)
  install(PROGRAMS $<TARGET_FILE:benchmark::benchmark> DESTINATION lib
          RENAME $<TARGET_SONAME_FILE_NAME:benchmark::benchmark> ${in_bundle})
endif()

if(TARGET cuda_stand_in)
  urchin_pytest(bundle probe)
  set_tests_properties(gpu.bundle PROPERTIES TIMEOUT 600)
endif()
