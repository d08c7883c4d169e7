title: Sharing between processes
feature: ipc

functions:
  urIPCGetMemHandleExp:
    params:
      - ur_context_handle_t hContext
      - void *pMem
      - void **ppIPCMemHandleData: out optional
      - size_t *pIPCMemHandleDataSizeRet: out optional

  urIPCPutMemHandleExp:
    params:
      - ur_context_handle_t hContext
      - void *pIPCMemHandleData

  urIPCOpenMemHandleExp:
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - void *pIPCMemHandleData
      - size_t ipcMemHandleDataSize
      - void **ppMem: out

  urIPCCloseMemHandleExp:
    params:
      - ur_context_handle_t hContext
      - void *pMem

  urIPCGetPhysMemHandleExp:
    params:
      - ur_context_handle_t hContext
      - ur_physical_mem_handle_t hPhysMem
      - void **ppIPCPhysMemHandleData: out
      - size_t *pIPCPhysMemHandleDataSizeRet: out

  urIPCPutPhysMemHandleExp:
    params:
      - ur_context_handle_t hContext
      - const void *pIPCPhysMemHandleData

  urIPCOpenPhysMemHandleExp:
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - const void *pIPCPhysMemHandleData
      - size_t ipcPhysMemHandleDataSize
      - ur_physical_mem_handle_t *phPhysMem: out

  urIPCClosePhysMemHandleExp:
    params:
      - ur_context_handle_t hContext
      - ur_physical_mem_handle_t hPhysMem

  urIPCGetEventHandleExp:
    params:
      - ur_event_handle_t hEvent
      - void **ppIPCEventHandleData: out
      - size_t *pIPCEventHandleDataSizeRet: out

  urIPCPutEventHandleExp:
    params:
      - ur_context_handle_t hContext
      - void *pIPCEventHandleData

  urIPCOpenEventHandleExp:
    params:
      - ur_context_handle_t hContext
      - const void *pIPCEventHandleData
      - size_t ipcEventHandleDataSize
      - ur_event_handle_t *phEvent: out
