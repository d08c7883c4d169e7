title: The identity of captured graphs
feature: graph_capture

callbacks:
  ur_exp_graph_destruction_callback_t:
    params:
      - void *pUserData

functions:
  urQueueGetGraphExp:
    params:
      - ur_queue_handle_t hQueue
      - ur_exp_graph_handle_t *phGraph: out

  urGraphGetIdExp:
    params:
      - ur_exp_graph_handle_t hGraph
      - uint64_t *pGraphId: out

  urGraphSetDestructionCallbackExp:
    params:
      - ur_exp_graph_handle_t hGraph
      - ur_exp_graph_destruction_callback_t pfnCallback
      - void *pUserData: optional

  urGraphGetNativeHandleExp:
    params:
      - ur_exp_graph_handle_t hGraph
      - ur_native_handle_t *phNativeGraph: out

  urGraphExecutableGraphGetNativeHandleExp:
    params:
      - ur_exp_executable_graph_handle_t hExecutableGraph
      - ur_native_handle_t *phNativeExecutableGraph: out
