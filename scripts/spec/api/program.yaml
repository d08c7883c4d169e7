title: Programs

handles:
  ur_program_handle_t:
    object: Program

enums:
  ur_program_metadata_type_t:
    values:
      UINT32: 0
      UINT64: 1
      BYTE_ARRAY: 2
      STRING: 3
  ur_program_info_t:
    values:
      REFERENCE_COUNT: {value: 0, type: uint32_t}
      CONTEXT: {value: 1, type: ur_context_handle_t}
      NUM_DEVICES: {value: 2, type: uint32_t}
      DEVICES: {value: 3, type: "ur_device_handle_t[]"}
      IL: {value: 4, type: "char[]"}
      BINARY_SIZES: {value: 5, type: "size_t[]"}
      BINARIES:
        value: 6
        type: "unsigned char *[]"
        doc: The caller supplies one buffer for each device, sized by BINARY_SIZES.
      NUM_KERNELS: {value: 7, type: size_t, optional: true}
      KERNEL_NAMES:
        value: 8
        type: "char[]"
        optional: true
        doc: Names joined by semicolons.
  ur_program_build_status_t:
    values:
      NONE: 0
      ERROR: 1
      SUCCESS: 2
      IN_PROGRESS: 3
  ur_program_binary_type_t:
    values:
      NONE: 0
      COMPILED_OBJECT: 1
      LIBRARY: 2
      EXECUTABLE: 3
  ur_program_build_info_t:
    values:
      STATUS: {value: 0, type: ur_program_build_status_t}
      OPTIONS: {value: 1, type: "char[]"}
      LOG: {value: 2, type: "char[]"}
      BINARY_TYPE: {value: 3, type: ur_program_binary_type_t}

unions:
  ur_program_metadata_value_t:
    fields:
      - uint32_t data32: when(UR_PROGRAM_METADATA_TYPE_UINT32)
      - uint64_t data64: when(UR_PROGRAM_METADATA_TYPE_UINT64)
      - char *pString: when(UR_PROGRAM_METADATA_TYPE_STRING)
      - void *pData: when(UR_PROGRAM_METADATA_TYPE_BYTE_ARRAY)

structs:
  ur_program_metadata_t:
    doc: A fact that the compiler recorded, named `subject@tag`.
    fields:
      - const char *pName
      - ur_program_metadata_type_t type
      - size_t size
      - ur_program_metadata_value_t value: tag(type)
  ur_program_properties_t:
    extends: ur_base_properties_t
    stype: 6
    fields:
      - uint32_t count
      - const ur_program_metadata_t *pMetadatas: optional count(count)
  ur_specialization_constant_info_t:
    fields:
      - uint32_t id
      - size_t size
      - const void *pValue
  ur_program_native_properties_t:
    extends: ur_base_properties_t
    stype: 23
    fields:
      - bool isNativeHandleOwned:
        doc: Whether the new object takes over the caller's reference to the native handle.

functions:
  urProgramCreateWithIL:
    doc: Makes a program from SPIR-V.
    calls: Program::fromIL
    params:
      - ur_context_handle_t hContext
      - const void *pIL
      - size_t length
      - const ur_program_properties_t *pProperties: optional
      - ur_program_handle_t *phProgram: out
    checks:
      INVALID_NULL_POINTER:
        pMetadatas is null, and its count is not 0:
          NULL != pProperties && pProperties->count > 0 && NULL == pProperties->pMetadatas
      INVALID_SIZE:
        length is 0: length == 0
    validation:
      INVALID_SIZE:
        pMetadatas is given, and its count is 0:
          NULL != pProperties && NULL != pProperties->pMetadatas && pProperties->count == 0
    errors: [INVALID_BINARY, COMPILER_NOT_AVAILABLE]

  urProgramCreateWithBinary:
    doc: Makes a program from one native image for each device. It must still be built.
    calls: Program::fromBinaries
    params:
      - ur_context_handle_t hContext
      - uint32_t numDevices
      - ur_device_handle_t *phDevices: count(numDevices)
      - size_t *pLengths: count(numDevices)
      - const uint8_t **ppBinaries: count(numDevices)
      - const ur_program_properties_t *pProperties: optional
      - ur_program_handle_t *phProgram: out
    checks:
      INVALID_NULL_POINTER:
        pMetadatas is null, and its count is not 0:
          NULL != pProperties && pProperties->count > 0 && NULL == pProperties->pMetadatas
      INVALID_SIZE:
        numDevices is 0: numDevices == 0
    validation:
      INVALID_SIZE:
        pMetadatas is given, and its count is 0:
          NULL != pProperties && NULL != pProperties->pMetadatas && pProperties->count == 0
    errors: [INVALID_NATIVE_BINARY]

  urProgramBuild:
    doc: >-
      Compiles and links for all the program's devices. After a failure the program still holds
      the log.
    calls: abi::programBuild
    params:
      - ur_context_handle_t hContext
      - ur_program_handle_t hProgram
      - const char *pOptions: optional
    errors: [INVALID_PROGRAM, PROGRAM_BUILD_FAILURE]

  urProgramCompile:
    doc: Turns the program into an object for urProgramLink.
    calls: abi::programCompile
    params:
      - ur_context_handle_t hContext
      - ur_program_handle_t hProgram
      - const char *pOptions: optional
    errors: [INVALID_PROGRAM, PROGRAM_BUILD_FAILURE]

  urProgramLink:
    doc: >-
      Links compiled programs into a new one. On failure the result is null or a program that
      holds the log.
    calls: abi::programLink
    params:
      - ur_context_handle_t hContext
      - uint32_t count
      - const ur_program_handle_t *phPrograms: count(count)
      - const char *pOptions: optional
      - ur_program_handle_t *phProgram: out always_set
    checks:
      INVALID_SIZE:
        count is 0: count == 0
    errors: [INVALID_PROGRAM, PROGRAM_LINK_FAILURE]

  urProgramRetain:
    params:
      - ur_program_handle_t hProgram: retain

  urProgramRelease:
    params:
      - ur_program_handle_t hProgram: release

  urProgramGetFunctionPointer:
    doc: Gives the device address of a function, for indirect calls.
    calls: Program::functionAddress
    params:
      - ur_device_handle_t hDevice
      - ur_program_handle_t hProgram
      - const char *pFunctionName
      - void **ppFunctionPointer: out
    errors: [FUNCTION_ADDRESS_NOT_AVAILABLE, INVALID_KERNEL_NAME]

  urProgramGetGlobalVariablePointer:
    doc: Gives the device address and size of a global variable.
    calls: Program::globalAddress
    params:
      - ur_device_handle_t hDevice
      - ur_program_handle_t hProgram
      - const char *pGlobalVariableName
      - size_t *pGlobalVariableSizeRet: out optional
      - void **ppGlobalVariablePointerRet: out
    errors: [INVALID_VALUE]

  urProgramGetInfo:
    calls: Program::query
    params:
      - ur_program_handle_t hProgram
      - query: ur_program_info_t
    errors: [UNSUPPORTED_ENUMERATION, INVALID_PROGRAM, OUT_OF_RESOURCES]

  urProgramGetBuildInfo:
    calls: Program::queryBuild
    params:
      - ur_program_handle_t hProgram
      - ur_device_handle_t hDevice
      - unchecked_query: ur_program_build_info_t

  urProgramSetSpecializationConstants:
    doc: Sets constants for the next build.
    calls: abi::programSetSpecializationConstants
    params:
      - ur_program_handle_t hProgram
      - uint32_t count
      - const ur_specialization_constant_info_t *pSpecConstants: count(count)
    checks:
      INVALID_SIZE:
        count is 0: count == 0
    errors: [UNSUPPORTED_FEATURE, INVALID_VALUE, INVALID_SPEC_ID]

  urProgramGetNativeHandle:
    calls: Program::exportNative
    params:
      - ur_program_handle_t hProgram
      - ur_native_handle_t *phNativeProgram: out
    errors: [UNSUPPORTED_FEATURE]

  urProgramCreateWithNativeHandle:
    calls: Program::adopt
    params:
      - ur_native_handle_t hNativeProgram
      - ur_context_handle_t hContext
      - const ur_program_native_properties_t *pProperties: optional
      - ur_program_handle_t *phProgram: out
    errors: [UNSUPPORTED_FEATURE]

  urEnqueueDeviceGlobalVariableWrite:
    doc: Writes `count` bytes into a program's global variable.
    calls: abi::enqueueDeviceGlobalVariableWrite
    command: UR_COMMAND_DEVICE_GLOBAL_VARIABLE_WRITE
    params:
      - ur_queue_handle_t hQueue
      - ur_program_handle_t hProgram
      - const char *name
      - bool blockingWrite: blocking
      - size_t count
      - size_t offset
      - const void *pSrc
      - events
    errors: [IN_EVENT_LIST_EXEC_STATUS]

  urEnqueueDeviceGlobalVariableRead:
    doc: Reads `count` bytes from a program's global variable.
    calls: abi::enqueueDeviceGlobalVariableRead
    command: UR_COMMAND_DEVICE_GLOBAL_VARIABLE_READ
    params:
      - ur_queue_handle_t hQueue
      - ur_program_handle_t hProgram
      - const char *name
      - bool blockingRead: blocking
      - size_t count
      - size_t offset
      - void *pDst
      - events
    errors: [IN_EVENT_LIST_EXEC_STATUS]

  urEnqueueReadHostPipe:
    doc: Reads from a pipe between an FPGA kernel and the host.
    feature: host_pipes
    command: UR_COMMAND_READ_HOST_PIPE
    params:
      - ur_queue_handle_t hQueue
      - ur_program_handle_t hProgram
      - const char *pipe_symbol
      - bool blocking: blocking
      - void *pDst
      - size_t size
      - events
    errors: [IN_EVENT_LIST_EXEC_STATUS]

  urEnqueueWriteHostPipe:
    doc: Writes to a pipe between the host and an FPGA kernel.
    feature: host_pipes
    command: UR_COMMAND_WRITE_HOST_PIPE
    params:
      - ur_queue_handle_t hQueue
      - ur_program_handle_t hProgram
      - const char *pipe_symbol
      - bool blocking: blocking
      - void *pSrc
      - size_t size
      - events
    errors: [IN_EVENT_LIST_EXEC_STATUS]

  urProgramBuildExp:
    doc: urProgramBuild for some of the program's devices.
    calls: Program::build
    params:
      - ur_program_handle_t hProgram
      - uint32_t numDevices
      - ur_device_handle_t *phDevices: count(numDevices)
      - const char *pOptions: optional
    errors: [INVALID_PROGRAM, PROGRAM_BUILD_FAILURE]

  urProgramCompileExp:
    doc: urProgramCompile for some of the program's devices.
    calls: Program::compile
    params:
      - ur_program_handle_t hProgram
      - uint32_t numDevices
      - ur_device_handle_t *phDevices: count(numDevices)
      - const char *pOptions: optional
    errors: [INVALID_PROGRAM, PROGRAM_BUILD_FAILURE]

  urProgramLinkExp:
    doc: urProgramLink for some of the context's devices.
    calls: Program::link
    params:
      - ur_context_handle_t hContext
      - uint32_t numDevices
      - ur_device_handle_t *phDevices: count(numDevices)
      - uint32_t count
      - const ur_program_handle_t *phPrograms: count(count)
      - const char *pOptions: optional
      - ur_program_handle_t *phProgram: out always_set
    checks:
      INVALID_SIZE:
        count is 0: count == 0
    errors: [INVALID_PROGRAM, PROGRAM_LINK_FAILURE]
