# The suite for each later release: the same objects, with that release's own cases.

function(add_later_conformance release)
  set(suite urchin-conformance-${release})
  add_executable(${suite} later/additions_test.cpp later/earlier_calls.cpp later/upload_test.cpp
    ${URCHIN_GENERATED}-${release}/conformance/argument_test.cpp
    $<TARGET_OBJECTS:conformance_cases> $<TARGET_OBJECTS:conformance_supervisor>
    $<TARGET_OBJECTS:conformance_support>)
  set(changed urProgramBuildExp urProgramCompileExp urProgramLinkExp urEnqueueKernelLaunch)
  foreach(function IN LISTS changed)
    target_compile_definitions(${suite} PRIVATE ${function}=__real_${function})
  endforeach()
  if(release VERSION_GREATER_EQUAL 2026.2)
    list(APPEND changed urKernelSetArgValue urKernelSetArgLocal urKernelSetArgPointer
         urKernelSetArgSampler urKernelSetArgMemObj)
    target_compile_options(${suite} PRIVATE
      "SHELL:-include ${CMAKE_CURRENT_SOURCE_DIR}/later/removed.h")
  endif()
  list(TRANSFORM changed PREPEND LINKER:--wrap=)
  string(REPLACE "." "" number ${release})
  target_compile_definitions(${suite} PRIVATE RELEASE=${number})
  target_compile_options(${suite} PRIVATE -O0)
  target_include_directories(${suite} PRIVATE .)
  target_link_options(${suite} PRIVATE ${changed} -static-libstdc++ -static-libgcc)
  target_link_libraries(${suite} PRIVATE
    ur_loader-${release} urchin_warnings GTest::gtest OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS})
  set_target_properties(${suite} PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/urchin/${release}")
  install(TARGETS ${suite} RUNTIME DESTINATION bin)

  set(folder $<TARGET_FILE_DIR:ur_loader-${release}>)
  if(URCHIN_DPCPP_ROOT)
    add_dependencies(${suite} ur_adapter_opencl-${release})
    add_test(NAME conformance.${release}.intel-cpu COMMAND
      env LD_LIBRARY_PATH=${folder} OCL_ICD_VENDORS=${URCHIN_DPCPP_ROOT}/etc/OpenCL/vendors
          UR_ADAPTERS_FORCE_LOAD=${folder}/libur_adapter_opencl.so.0 ONEAPI_DEVICE_SELECTOR=opencl:*
          $<TARGET_FILE:${suite}> --gtest_brief=1 --expect-loader=${folder}/libur_loader.so.0)
    set_tests_properties(conformance.${release}.intel-cpu PROPERTIES LABELS conformance TIMEOUT 300)
  endif()
  if(COMMAND add_stand_in_test)
    add_dependencies(${suite} ur_adapter_cuda-${release})
    add_stand_in_test(conformance.${release}.cuda ${suite} LOADER ${folder}
      ENV UR_ADAPTERS_FORCE_LOAD=${folder}/libur_adapter_cuda.so.0
          UR_ENABLE_LAYERS=UR_LAYER_FULL_VALIDATION UR_LOG_VALIDATION=quiet)
  endif()
  if(COMMAND add_level_zero_test)
    add_dependencies(${suite} ur_adapter_level_zero-${release})
    add_level_zero_test(conformance.${release}.level_zero ${suite} LOADER ${folder}
      ENV UR_ADAPTERS_FORCE_LOAD=${folder}/libur_adapter_level_zero.so.0 ZE_ENABLE_HANDLE_LIFETIME=0)
  endif()
endfunction()

foreach(release IN LISTS URCHIN_LATER_RELEASES)
  add_later_conformance(${release})
endforeach()
