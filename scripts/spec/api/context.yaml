title: Contexts

handles:
  ur_context_handle_t:
    object: Context
    doc: Devices of one platform that share memory objects and programs.

enums:
  ur_context_info_t:
    values:
      NUM_DEVICES: {value: 0, type: uint32_t}
      DEVICES: {value: 1, type: "ur_device_handle_t[]"}
      REFERENCE_COUNT: {value: 2, type: uint32_t}
      USM_MEMCPY2D_SUPPORT: {value: 3, type: ur_bool_t, feature: usm_2d}
      USM_FILL2D_SUPPORT: {value: 4, type: ur_bool_t, feature: usm_2d}

flags:
  ur_context_flags_t:
    bits:
      TBD: 0

structs:
  ur_context_properties_t:
    extends: ur_base_properties_t
    stype: 0
    fields:
      - ur_context_flags_t flags
  ur_context_native_properties_t:
    extends: ur_base_properties_t
    stype: 16
    fields:
      - bool isNativeHandleOwned:
        doc: Whether the new object takes over the caller's reference to the native handle.

callbacks:
  ur_context_extended_deleter_t:
    params:
      - void *pUserData

functions:
  urContextCreate:
    calls: Context::create
    params:
      - uint32_t DeviceCount
      - const ur_device_handle_t *phDevices: count(DeviceCount)
      - const ur_context_properties_t *pProperties: optional
      - ur_context_handle_t *phContext: out
    errors: [OUT_OF_DEVICE_MEMORY]

  urContextRetain:
    params:
      - ur_context_handle_t hContext: retain

  urContextRelease:
    params:
      - ur_context_handle_t hContext: release

  urContextGetInfo:
    calls: Context::query
    params:
      - ur_context_handle_t hContext
      - query: ur_context_info_t
    errors: [UNSUPPORTED_ENUMERATION, INVALID_CONTEXT, OUT_OF_RESOURCES]

  urContextGetNativeHandle:
    calls: Context::exportNative
    params:
      - ur_context_handle_t hContext
      - ur_native_handle_t *phNativeContext: out
    errors: [UNSUPPORTED_FEATURE]

  urContextCreateWithNativeHandle:
    doc: Wraps a driver's context. Where the driver can list its devices, they may be left out.
    calls: Context::adopt
    params:
      - ur_native_handle_t hNativeContext
      - ur_adapter_handle_t hAdapter
      - uint32_t numDevices
      - const ur_device_handle_t *phDevices: optional count(numDevices)
      - const ur_context_native_properties_t *pProperties: optional
      - ur_context_handle_t *phContext: out
    errors: [UNSUPPORTED_FEATURE]

  urContextSetExtendedDeleter:
    doc: Adds a function to run just before the context is destroyed.
    calls: Context::addDeleter
    params:
      - ur_context_handle_t hContext
      - ur_context_extended_deleter_t pfnDeleter
      - void *pUserData: optional
    errors: [UNSUPPORTED_FEATURE]
