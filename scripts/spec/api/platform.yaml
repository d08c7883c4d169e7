title: Platforms

handles:
  ur_platform_handle_t:
    object: Platform
    doc: One driver and the devices that it runs.

enums:
  ur_platform_info_t:
    values:
      NAME: {value: 1, type: "char[]"}
      VENDOR_NAME: {value: 2, type: "char[]"}
      VERSION: {value: 3, type: "char[]"}
      EXTENSIONS: {value: 4, type: "char[]"}
      PROFILE: {value: 5, type: "char[]"}
      BACKEND: {value: 6, type: ur_backend_t}
      ADAPTER: {value: 7, type: ur_adapter_handle_t}
  ur_api_version_t:
    doc: The major version is in the high 16 bits, the minor in the low.
    values:
      "0_6": 6
      "0_7": 7
      "0_8": 8
      "0_9": 9
      "0_10": 10
      "0_11": 11
      "0_12": 12
      CURRENT: 12

structs:
  ur_platform_native_properties_t:
    extends: ur_base_properties_t
    stype: 21
    fields:
      - bool isNativeHandleOwned:
        doc: Whether the new object takes over the caller's reference to the native handle.

functions:
  urPlatformGet:
    doc: >-
      Lists an adapter's platforms. With no driver or hardware the list is empty and the call
      succeeds.
    calls: abi::platformGet
    params:
      - ur_adapter_handle_t hAdapter
      - uint32_t NumEntries
      - ur_platform_handle_t *phPlatforms: out optional count(NumEntries) borrowed
      - uint32_t *pNumPlatforms: out optional
    validation:
      INVALID_SIZE:
        phPlatforms is given, and NumEntries is 0: NumEntries == 0 && phPlatforms != NULL
      INVALID_VALUE:
        phPlatforms and pNumPlatforms are both null: pNumPlatforms == NULL && phPlatforms == NULL

  urPlatformGetInfo:
    calls: Platform::query
    params:
      - ur_platform_handle_t hPlatform
      - query: ur_platform_info_t
    errors: [UNSUPPORTED_ENUMERATION, INVALID_PLATFORM, OUT_OF_RESOURCES]

  urPlatformGetApiVersion:
    doc: Gives the version of this API that the adapter implements.
    calls: abi::platformGetApiVersion
    params:
      - ur_platform_handle_t hPlatform
      - ur_api_version_t *pVersion: out

  urPlatformGetNativeHandle:
    calls: Platform::exportNative
    params:
      - ur_platform_handle_t hPlatform
      - ur_native_handle_t *phNativePlatform: out
    errors: [UNSUPPORTED_FEATURE]

  urPlatformCreateWithNativeHandle:
    doc: Finds the platform that stands for a driver's handle.
    calls: Platform::adopt
    params:
      - ur_native_handle_t hNativePlatform
      - ur_adapter_handle_t hAdapter
      - const ur_platform_native_properties_t *pProperties: optional
      - ur_platform_handle_t *phPlatform: out borrowed
    errors: [UNSUPPORTED_FEATURE]

  urPlatformGetBackendOption:
    doc: >-
      Translates one SYCL compiler flag into the driver's build option. The text is never freed.
    calls: Platform::translateOption
    params:
      - ur_platform_handle_t hPlatform
      - const char *pFrontendOption
      - const char **ppPlatformOption: out
    errors: [INVALID_VALUE]
