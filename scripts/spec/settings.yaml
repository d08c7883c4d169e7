# Every variable that Urchin reads. `field` names it in the generated `Settings` structure.
settings:
  UR_LOG:
    field: log
    type: log
    doc: The default for each part of every `UR_LOG_<COMPONENT>`.
  UR_LOG_<COMPONENT>:
    field: componentLogs
    type: log
    choices: [LOADER, OPENCL, LEVEL_ZERO, CUDA, HIP, NATIVE_CPU, OFFLOAD, MOCK, "NULL", VALIDATION,
      TRACING]
    doc: What one component logs, and where.
  UR_DISABLE_LOGS:
    field: disableLogs
    type: switch
    default: "off"
    doc: Silences everything, callbacks and complaints about settings included.
  UR_ADAPTERS_FORCE_LOAD:
    field: forceLoad
    type: paths
    doc: The adapter libraries to load. It turns all other discovery off.
  UR_ADAPTERS_SEARCH_PATH:
    field: searchPath
    type: paths
    doc: Absolute folders to search for adapters first.
  UR_ADAPTERS_DEEP_BIND:
    field: deepBind
    type: switch
    default: "off"
    doc: Opens adapters with `RTLD_DEEPBIND`, so that they prefer their own dependencies' symbols.
  UR_LOADER_PRELOAD_FILTER:
    field: preloadFilter
    type: switch
    default: "on"
    doc: Leaves out adapters whose backend `ONEAPI_DEVICE_SELECTOR` excludes.
  UR_ENABLE_LAYERS:
    field: layers
    type: names
    choices: [UR_LAYER_PARAMETER_VALIDATION]
    doc: The layers to turn on, besides those that the program asks for.
  ONEAPI_DEVICE_SELECTOR:
    field: deviceSelector
    type: text
    environment_only: true
    doc: >-
      The devices that `urDeviceGetSelected` lists. It is read at every call, and only from the
      environment, because the SYCL runtime reads it there too.
