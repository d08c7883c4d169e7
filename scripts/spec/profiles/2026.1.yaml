# The ABI of DPC++ 2026.1, as it differs from that of 2026.0.
release: "2026.1"
extends: "2026.0"
subjects: [graph_identity]

enumerators:
  ur_device_info_t:
    XE_STACK_COUNT: {value: 133, type: uint32_t, optional: true}
    XE_REGIONS_PER_STACK: {value: 134, type: uint32_t, optional: true}
    XE_CLUSTERS_PER_REGION: {value: 135, type: uint32_t, optional: true}
    XE_CORES_PER_CLUSTER: {value: 136, type: uint32_t, optional: true}
    EUS_PER_XE_CORE: {value: 137, type: uint32_t, optional: true}
    MAX_LANES_PER_HW_THREAD: {value: 138, type: uint32_t, optional: true}

# Each table that is new or has changed.
tables:
  QueueExp:
    - urQueueBeginGraphCaptureExp
    - urQueueBeginCaptureIntoGraphExp
    - urQueueEndGraphCaptureExp
    - urQueueIsGraphCaptureEnabledExp
    - urQueueGetGraphExp
  GraphExp:
    - urGraphCreateExp
    - urGraphInstantiateGraphExp
    - urGraphDestroyExp
    - urGraphExecutableGraphDestroyExp
    - urGraphIsEmptyExp
    - urGraphGetIdExp
    - urGraphSetDestructionCallbackExp
    - urGraphDumpContentsExp
    - urGraphGetNativeHandleExp
    - urGraphExecutableGraphGetNativeHandleExp

ids:
  urQueueGetGraphExp: 314
  urGraphSetDestructionCallbackExp: 315
  urGraphGetNativeHandleExp: 320
  urGraphExecutableGraphGetNativeHandleExp: 321
  urGraphGetIdExp: 326
