title: Devices

constants:
  UR_DEVICE_BINARY_TARGET_UNKNOWN: "<unknown>"
  UR_DEVICE_BINARY_TARGET_SPIRV32: "spir"
  UR_DEVICE_BINARY_TARGET_SPIRV64: "spir64"
  UR_DEVICE_BINARY_TARGET_SPIRV64_X86_64: "spir64_x86_64"
  UR_DEVICE_BINARY_TARGET_SPIRV64_GEN: "spir64_gen"
  UR_DEVICE_BINARY_TARGET_SPIRV64_FPGA: "spir64_fpga"
  UR_DEVICE_BINARY_TARGET_NVPTX64: "nvptx64"
  UR_DEVICE_BINARY_TARGET_AMDGCN: "amdgcn"
  UR_DEVICE_BINARY_TARGET_NATIVE_CPU: "native_cpu"

handles:
  ur_device_handle_t:
    object: Device

enums:
  ur_device_type_t:
    values:
      DEFAULT:
        value: 1
        doc: The one device that the driver prefers.
      ALL: 2
      GPU: 3
      CPU: 4
      FPGA: 5
      MCA:
        value: 6
        doc: A memory copy accelerator.
      VPU:
        value: 7
        doc: A vision processing unit.
  ur_device_partition_t:
    values:
      EQUALLY: 0x1086
      BY_COUNTS: 0x1087
      BY_AFFINITY_DOMAIN: 0x1088
      BY_CSLICE: 0x1089

flags:
  ur_device_affinity_domain_flags_t:
    bits:
      NUMA: 0
      L4_CACHE: 1
      L3_CACHE: 2
      L2_CACHE: 3
      L1_CACHE: 4
      NEXT_PARTITIONABLE: 5

unions:
  ur_device_partition_value_t:
    fields:
      - uint32_t equally: when(UR_DEVICE_PARTITION_EQUALLY)
      - uint32_t count: when(UR_DEVICE_PARTITION_BY_COUNTS)
      - ur_device_affinity_domain_flags_t affinity_domain: when(UR_DEVICE_PARTITION_BY_AFFINITY_DOMAIN)

structs:
  ur_device_binary_t:
    doc: One candidate image, named by a UR_DEVICE_BINARY_TARGET_ string.
    extends: ur_base_desc_t
    stype: 12
    fields:
      - const char *pDeviceTargetSpec
  ur_device_partition_property_t:
    fields:
      - ur_device_partition_t type
      - ur_device_partition_value_t value: tag(type)
  ur_device_partition_properties_t:
    doc: How to split a device. BY_COUNTS takes one entry for each sub-device.
    extends: ur_base_properties_t
    stype: 26
    fields:
      - const ur_device_partition_property_t *pProperties: count(PropCount)
      - size_t PropCount
  ur_device_native_properties_t:
    extends: ur_base_properties_t
    stype: 22
    fields:
      - bool isNativeHandleOwned:
        doc: Whether the new object takes over the caller's reference to the native handle.

functions:
  urDeviceGet:
    doc: Lists a platform's root devices of one type. The handles are the same on every call.
    calls: abi::deviceGet
    params:
      - ur_platform_handle_t hPlatform
      - ur_device_type_t DeviceType
      - uint32_t NumEntries
      - ur_device_handle_t *phDevices: out optional count(NumEntries) borrowed
      - uint32_t *pNumDevices: out optional
    validation:
      INVALID_SIZE:
        phDevices is given, and NumEntries is 0: NumEntries == 0 && phDevices != NULL
      INVALID_NULL_POINTER:
        phDevices is null, and NumEntries is not 0: NumEntries > 0 && phDevices == NULL
    errors: [INVALID_VALUE]

  urDeviceGetSelected:
    doc: Like urDeviceGet, narrowed by ONEAPI_DEVICE_SELECTOR, which can also pick sub-devices.
    loader: implements
    params:
      - ur_platform_handle_t hPlatform
      - ur_device_type_t DeviceType
      - uint32_t NumEntries
      - ur_device_handle_t *phDevices: out optional count(NumEntries)
      - uint32_t *pNumDevices: out optional
    errors: [INVALID_VALUE, INVALID_SIZE]

  urDeviceGetInfo:
    calls: Device::query
    params:
      - ur_device_handle_t hDevice
      - query: ur_device_info_t
    errors: [UNSUPPORTED_ENUMERATION, INVALID_DEVICE, OUT_OF_RESOURCES]

  urDeviceRetain:
    params:
      - ur_device_handle_t hDevice: retain

  urDeviceRelease:
    doc: Root devices live on whatever their count.
    params:
      - ur_device_handle_t hDevice: release

  urDevicePartition:
    doc: >-
      Splits a device into sub-devices. The caller may fetch fewer than there are, and releases
      those it fetched.
    calls: Device::partition
    params:
      - ur_device_handle_t hDevice
      - const ur_device_partition_properties_t *pProperties
      - uint32_t NumDevices
      - ur_device_handle_t *phSubDevices: out optional count(NumDevices)
      - uint32_t *pNumDevicesRet: out optional
    checks:
      INVALID_NULL_POINTER:
        the list of partition properties is null: NULL == pProperties->pProperties
    errors: [DEVICE_PARTITION_FAILED, INVALID_DEVICE_PARTITION_COUNT]

  urDeviceSelectBinary:
    doc: Picks the index of the image that suits the device best, or gives INVALID_BINARY.
    calls: abi::deviceSelectBinary
    params:
      - ur_device_handle_t hDevice
      - const ur_device_binary_t *pBinaries: count(NumBinaries)
      - uint32_t NumBinaries
      - uint32_t *pSelectedBinary: out
    checks:
      INVALID_SIZE:
        NumBinaries is 0: NumBinaries == 0

  urDeviceGetNativeHandle:
    calls: Device::exportNative
    params:
      - ur_device_handle_t hDevice
      - ur_native_handle_t *phNativeDevice: out
    errors: [UNSUPPORTED_FEATURE]

  urDeviceCreateWithNativeHandle:
    doc: Finds or makes the device that stands for a driver's handle.
    calls: Device::adopt
    params:
      - ur_native_handle_t hNativeDevice
      - ur_adapter_handle_t hAdapter
      - const ur_device_native_properties_t *pProperties: optional
      - ur_device_handle_t *phDevice: out
    errors: [UNSUPPORTED_FEATURE]

  urDeviceGetGlobalTimestamps:
    doc: >-
      Reads the device's and the host's clock together, in nanoseconds. Event times are on the
      device's.
    calls: Device::timestamps
    params:
      - ur_device_handle_t hDevice
      - uint64_t *pDeviceTimestamp: out optional
      - uint64_t *pHostTimestamp: out optional
    errors: [UNSUPPORTED_FEATURE]
