title: Loader

handles:
  ur_loader_config_handle_t:
    doc: Choices for urLoaderInit. It belongs to the loader, not to an adapter.

enums:
  ur_loader_config_info_t:
    values:
      AVAILABLE_LAYERS:
        value: 0
        type: "char[]"
        doc: Names joined by semicolons.
      REFERENCE_COUNT: {value: 1, type: uint32_t}

flags:
  ur_device_init_flags_t:
    bits:
      GPU: 0
      CPU: 1
      FPGA: 2
      MCA: 3
      VPU: 4

structs:
  ur_code_location_t:
    fields:
      - const char *functionName
      - const char *sourceFile
      - uint32_t lineNumber
      - uint32_t columnNumber

callbacks:
  ur_code_location_callback_t:
    doc: Says where in the application the current call was made.
    returns: ur_code_location_t
    params:
      - void *pUserData

functions:
  urLoaderConfigCreate:
    doc: Makes an empty configuration for urLoaderInit.
    loader: implements
    params:
      - ur_loader_config_handle_t *phLoaderConfig: out

  urLoaderConfigRetain:
    loader: implements
    params:
      - ur_loader_config_handle_t hLoaderConfig: retain

  urLoaderConfigRelease:
    loader: implements
    params:
      - ur_loader_config_handle_t hLoaderConfig: release

  urLoaderConfigGetInfo:
    loader: implements
    params:
      - ur_loader_config_handle_t hLoaderConfig
      - query: ur_loader_config_info_t
    errors: [UNSUPPORTED_ENUMERATION, INVALID_DEVICE, OUT_OF_RESOURCES]

  urLoaderConfigEnableLayer:
    doc: Asks for a layer by name. UR_LOADER_CONFIG_INFO_AVAILABLE_LAYERS lists the names.
    loader: implements
    params:
      - ur_loader_config_handle_t hLoaderConfig
      - const char *pLayerName
    errors: [LAYER_NOT_PRESENT]

  urLoaderConfigSetCodeLocationCallback:
    doc: Gives tracing tools a way to ask where in the application a call was made.
    loader: implements
    params:
      - ur_loader_config_handle_t hLoaderConfig
      - ur_code_location_callback_t pfnCodeloc
      - void *pUserData: optional

  urLoaderConfigSetMockingEnabled:
    doc: Replaces all adapters with one that does no work.
    loader: implements
    params:
      - ur_loader_config_handle_t hLoaderConfig
      - ur_bool_t enable

  urLoaderInit:
    doc: >-
      Finds and opens the adapters. Calls nest, and only the outermost reads settings and the
      configuration, which may be released afterwards.
    loader: implements
    params:
      - ur_device_init_flags_t device_flags
      - ur_loader_config_handle_t hLoaderConfig: optional

  urLoaderTearDown:
    doc: Undoes one urLoaderInit. After the last, other calls return UNINITIALIZED.
    loader: implements
