title: Adapters

handles:
  ur_adapter_handle_t:
    object: Adapter
    doc: The code that serves one backend.

enums:
  ur_backend_t:
    values:
      UNKNOWN: 0
      LEVEL_ZERO: 1
      OPENCL: 2
      CUDA: 3
      HIP: 4
      NATIVE_CPU: 5
      OFFLOAD: 256
  ur_adapter_info_t:
    values:
      BACKEND: {value: 0, type: ur_backend_t}
      REFERENCE_COUNT: {value: 1, type: uint32_t}
      VERSION:
        value: 2
        type: uint32_t
        doc: Tells apart adapters for one backend, from 1.
  ur_logger_level_t:
    values:
      DEBUG: 0
      INFO: 1
      WARN: 2
      ERROR: 3
      QUIET:
        value: 4
        doc: As a threshold, lets nothing through.

callbacks:
  ur_logger_callback_t:
    doc: Receives one whole record, on the thread that logged it. The text lasts for the call.
    params:
      - ur_logger_level_t level
      - const char *pLoggerMsg
      - void *pUserData

functions:
  urAdapterGet:
    doc: Lists the adapters, and retains each one that it writes out.
    loader: implements
    calls: abi::adapterGet
    params:
      - uint32_t NumEntries
      - ur_adapter_handle_t *phAdapters: out optional count(NumEntries)
      - uint32_t *pNumAdapters: out optional
    validation:
      INVALID_SIZE:
        phAdapters is given, and NumEntries is 0: NumEntries == 0 && phAdapters != NULL

  urAdapterRelease:
    loader: implements
    params:
      - ur_adapter_handle_t hAdapter: release

  urAdapterRetain:
    loader: implements
    params:
      - ur_adapter_handle_t hAdapter: retain

  urAdapterGetLastError:
    doc: >-
      Gives the message and driver code of the calling thread's latest failure. The text lasts
      until that thread's next one.
    calls: Adapter::lastError
    params:
      - ur_adapter_handle_t hAdapter
      - const char **ppMessage: out
      - int32_t *pError: out

  urAdapterGetInfo:
    loader: implements
    calls: Adapter::query
    params:
      - ur_adapter_handle_t hAdapter
      - query: ur_adapter_info_t
    errors: [UNSUPPORTED_ENUMERATION, OUT_OF_RESOURCES]

  urAdapterSetLoggerCallback:
    doc: >-
      Sends the adapter's records of at least `level` to a function. It replaces the earlier one,
      which is no longer running on other threads when this returns; null removes it.
    loader: implements
    calls: Adapter::setLoggerCallback
    params:
      - ur_adapter_handle_t hAdapter
      - ur_logger_callback_t pfnLoggerCallback: lenient
      - void *pUserData: optional
      - ur_logger_level_t level

  urAdapterSetLoggerCallbackLevel:
    doc: Changes the least level that the callback receives.
    loader: implements
    calls: Adapter::setLoggerLevel
    params:
      - ur_adapter_handle_t hAdapter
      - ur_logger_level_t level
