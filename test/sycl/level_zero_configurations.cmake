# The SYCL programs on Level Zero's real loaders, over the test driver.

set(ze_adapter $<TARGET_FILE:ur_adapter_level_zero>)
set(ze_libraries ${URCHIN_ZE_LOADER_ROOT}/lib:${dpcpp}/lib)
set(on_test_driver
    ZE_ENABLE_ALT_DRIVERS=$<TARGET_FILE:ze_test_driver> ZE_TEST_DRIVER_STRICT=1
    ONEAPI_DEVICE_SELECTOR=level_zero:* ZE_ENABLE_VALIDATION_LAYER=1
    ZE_ENABLE_PARAMETER_VALIDATION=1)
set(on_current_loader ${on_test_driver} LD_LIBRARY_PATH=${ze_libraries} ZE_ENABLE_HANDLE_LIFETIME=1)

function(add_ze_configuration name loader)
  add_configuration(${name} ${loader} ${ze_adapter} THROUGH ${CMAKE_CURRENT_SOURCE_DIR}/check-leaks
                    ENV ${on_current_loader} ${ARGN})
endfunction()

# Runs all that a Level Zero device can. opencl_interop calls OpenCL, and sub_devices partitions by
# compute units, which Level Zero cannot do.
function(add_full_ze_configuration name loader)
  # No leak check: libsycl never releases the event of an allocation in queue order, which holds the
  # context.
  add_configuration(${name} ${loader} ${ze_adapter} ENV ${on_current_loader} ${ARGN} PROGRAMS async)
  # A forked child leaves the parent's objects alone, and the check would count them.
  add_configuration(${name} ${loader} ${ze_adapter} ENV ${on_current_loader} ${ARGN} PROGRAMS forks)
  # It starts processes, whose counts of leaks would run together.
  add_configuration(${name} ${loader} ${ze_adapter} PROGRAMS exits
                    ENV ${on_current_loader} ${ARGN} ENV ZE_ENABLE_HANDLE_LIFETIME=0)
  # Its last exit handlers run after the layer has counted leaks and freed its table of handles.
  add_configuration(${name} ${loader} ${ze_adapter} PROGRAMS shutdown
                    ENV ${on_current_loader} ${ARGN} ENV ZE_ENABLE_HANDLE_LIFETIME=0)
  # The lifetime check takes no lock.
  add_ze_configuration(${name} ${loader} ${ARGN} ENV ZE_ENABLE_HANDLE_LIFETIME=0 PROGRAMS threads)
  set(programs ${portable_programs} device_globals level_zero_interop persistent_cache)
  list(REMOVE_ITEM programs async exits forks shutdown threads)
  add_ze_configuration(${name} ${loader} ${ARGN} PROGRAMS ${programs})
  add_ze_configuration(${name}.tags ${loader} ${ARGN} PROGRAMS async
                       CASES tagsOnAnInOrderQueue tagsOnAnOutOfOrderQueue)
endfunction()

set(two_cards ZE_TEST_DRIVER_MODE=multi,reorder)
add_full_ze_configuration(level_zero ${our_loader} ENV ${many_exits})
add_configuration(level_zero_in_order ${our_loader} ${ze_adapter} PROGRAMS ${on_either_queue}
                  ENV ${on_current_loader} URCHIN_TEST_IN_ORDER=1 SAMPLE ${in_order_sample})
add_full_ze_configuration(level_zero_old ${our_loader} ENV ZE_TEST_DRIVER_MODE=old
  # An old driver cannot append a recorded list to an immediate one, so graphs have no native list.
  SKIP level_zero_interop.commandInAGraph
  SAMPLE async graphs host_tasks kernels profiling queues)
add_full_ze_configuration(level_zero_multi ${our_loader} ENV ${two_cards}
                          SAMPLE buffers graphs queues usm)
add_full_ze_configuration(level_zero_intel_loader ${intel_loader}
                          ENV UR_ADAPTERS_FORCE_LOAD=${ze_adapter} SAMPLE ${loader_sample})

function(add_hierarchy_tests hierarchy case)
  string(TOLOWER level_zero_${hierarchy} name)
  add_ze_configuration(${name} ${our_loader} PROGRAMS level_zero_devices
    ENV ${two_cards} ZE_FLAT_DEVICE_HIERARCHY=${hierarchy} ${ARGN}
    CASES ${case} kernelReadsAPeersMemory bufferVisitsEveryDevice)
endfunction()

add_hierarchy_tests(FLAT flatListsTiles)
add_hierarchy_tests(COMPOSITE compositeListsCardsThatPartition)
# The lifetime check does not know the handles that zeDeviceGetRootDevice gives.
add_hierarchy_tests(COMBINED combinedListsTilesThatKnowTheirCard ZE_ENABLE_HANDLE_LIFETIME=0)
# The lifetime check refuses every zePhysicalMemDestroy.
add_ze_configuration(level_zero_virtual_memory ${our_loader} PROGRAMS level_zero_devices
                     ENV ZE_ENABLE_HANDLE_LIFETIME=0
                     CASES physicalMemoryKeepsItsContentsAtAnotherAddress)
add_ze_configuration(level_zero_composite ${our_loader} PROGRAMS level_zero_interop
                     ENV ${two_cards} ZE_FLAT_DEVICE_HIERARCHY=COMPOSITE
                     CASES tileComesBackAsASubDevice)
add_ze_configuration(level_zero_no_peers ${our_loader} PROGRAMS level_zero_devices
                     ENV ${two_cards},no_peers CASES cardsAreNoPeers bufferVisitsEveryDevice)

# Debian 12's loader, 1.8, checks neither lifetimes nor leaks.
add_configuration(level_zero_system_loader ${our_loader} ${ze_adapter} ENV ${on_test_driver}
                  PROGRAMS buffers kernels queues solver usm SAMPLE kernels usm)

# These check the test driver against an adapter that is known to work on hardware.
set(intel_ze_adapter ${dpcpp}/lib/libur_adapter_level_zero.so.0)
set(for_intels ${on_current_loader}
    # That check takes a new immediate list for closed, and refuses the adapter's appends.
    ZE_ENABLE_HANDLE_LIFETIME=0
    # The adapter destroys contexts before their modules, and polls events that the host cannot see.
    ZE_TEST_DRIVER_STRICT=0)
add_configuration(level_zero_intel_adapter ${intel_loader} ${intel_ze_adapter}
                  ENV ${for_intels} PROGRAMS buffers queues solver usm
                  SKIP queues.barrierWaitsForAnotherContext
                       usm.aBlockInACapturedArrayOutlivesItsFree)
add_configuration(level_zero_keep_intel ${our_loader} ${intel_ze_adapter}
                  ENV ${for_intels} OPTIONS --keep-intel level_zero PROGRAMS solver)

if(cuda_programs AND TARGET ur_adapter_cuda AND TARGET cuda_stand_in)
  add_ze_configuration(level_zero ${our_loader} PROGRAMS three_backends
    ENV ONEAPI_DEVICE_SELECTOR=*:* CUDA_STAND_IN_STRICT=1
        LD_LIBRARY_PATH=$<TARGET_FILE_DIR:cuda_stand_in>:${ze_libraries})
endif()
