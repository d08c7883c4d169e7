include(GoogleTest)
add_subdirectory(../drivers ${PROJECT_BINARY_DIR}/test/drivers)

add_executable(urchin-loader-client client.cpp)
target_link_libraries(urchin-loader-client PRIVATE ur_loader urchin_warnings ${CMAKE_DL_LIBS})
# A RUNPATH, unlike an RPATH, is not searched on behalf of the loader.
target_link_options(urchin-loader-client PRIVATE LINKER:--enable-new-dtags)
# A set-gid copy of it could not use $ORIGIN.
set_target_properties(urchin-loader-client PROPERTIES BUILD_RPATH_USE_ORIGIN OFF)

set(tests urchin-loader-tests)
add_executable(${tests}
  support/main.cpp
  support/process.cpp
  support/sandbox.cpp
  config_test.cpp
  discovery_test.cpp
  dispatch_test.cpp
  foreign_logging_test.cpp
  foreign_validation_test.cpp
  lifetime_test.cpp
  mock_test.cpp
  selector_test.cpp
  tracing_test.cpp)
target_include_directories(${tests} PRIVATE . ../drivers)
target_link_libraries(${tests} PRIVATE
  ur_loader urchin_warnings GTest::gmock GTest::gtest nlohmann_json::nlohmann_json Threads::Threads
  ${CMAKE_DL_LIBS})
target_precompile_headers(${tests} PRIVATE <gmock/gmock.h> <filesystem> <fstream> <thread>)
target_compile_options(${tests} PRIVATE -O0)
urchin_unity(${tests})
# An RPATH beats the LD_LIBRARY_PATH of an activated DPC++, which would give us Intel's loader.
target_link_options(${tests} PRIVATE LINKER:--disable-new-dtags)

function(give_path macro target)
  target_compile_definitions(${tests} PRIVATE ${macro}="$<TARGET_FILE:${target}>")
  add_dependencies(${tests} ${target})
endfunction()

give_path(CLIENT urchin-loader-client)
give_path(LOADER ur_loader)
give_path(FAKE_ADAPTER fake_adapter)
give_path(FAKE_OLD_ADAPTER fake_old_adapter)
give_path(FAKE_PLAIN_LIBRARY fake_plain_library)
give_path(FAKE_UNLINKABLE_LIBRARY fake_unlinkable_library)

if(TARGET ur_adapter_opencl)
  target_sources(${tests} PRIVATE
    support/opencl.cpp callback_test.cpp error_test.cpp exhaustion_test.cpp output_test.cpp
    settings_test.cpp subscription_test.cpp validation_test.cpp)
  target_include_directories(${tests} SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
  give_path(OPENCL_ADAPTER ur_adapter_opencl)
  give_path(FAKE_OPENCL fake_opencl)
  target_compile_definitions(${tests} PRIVATE
    FAKE_OPENCL_VENDORS="$<TARGET_FILE_DIR:fake_opencl>/vendors")
  # A sanitizer would report on code that is not ours.
  if(NOT URCHIN_SANITIZE)
    target_sources(${tests} PRIVATE pocl_test.cpp privilege_test.cpp)
    target_link_libraries(${tests} PRIVATE OpenCL::OpenCL)
    if(URCHIN_DPCPP_ROOT)
      target_sources(${tests} PRIVATE intel_adapter_test.cpp intel_loader_test.cpp)
      target_compile_definitions(${tests} PRIVATE DPCPP_LIBRARIES="${URCHIN_DPCPP_ROOT}/lib")
      add_library(xpti_subscriber MODULE xpti_subscriber.cpp)
      set_target_properties(xpti_subscriber PROPERTIES
        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
      target_include_directories(xpti_subscriber SYSTEM PRIVATE ${URCHIN_DPCPP_ROOT}/include)
      target_link_libraries(xpti_subscriber PRIVATE
        urchin_headers urchin_warnings ${URCHIN_DPCPP_ROOT}/lib/libxptifw.so)
      add_dependencies(${tests} xpti_subscriber)
      set_source_files_properties(tracing_test.cpp PROPERTIES
        COMPILE_DEFINITIONS XPTI_SUBSCRIBER="$<TARGET_FILE:xpti_subscriber>")
    endif()
  endif()
endif()

# The timeout only turns a deadlock into a failure.
gtest_discover_tests(${tests} TEST_PREFIX loader. NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST
  DISCOVERY_TIMEOUT 60 PROPERTIES LABELS tsan TIMEOUT 120)

# What `ctest -L tsan` runs in a build with -DURCHIN_SANITIZE=thread.
add_custom_target(tsan_tests)
add_dependencies(tsan_tests ${tests})
