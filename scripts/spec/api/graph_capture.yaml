title: Graph capture
feature: graph_capture

handles:
  ur_exp_graph_handle_t:
    object: Graph
  ur_exp_executable_graph_handle_t:
    object: ExecutableGraph

functions:
  urGraphCreateExp:
    params:
      - ur_context_handle_t hContext
      - ur_exp_graph_handle_t *phGraph: out

  urQueueBeginGraphCaptureExp:
    doc: From now on the queue records its commands.
    params:
      - ur_queue_handle_t hQueue

  urQueueBeginCaptureIntoGraphExp:
    params:
      - ur_queue_handle_t hQueue
      - ur_exp_graph_handle_t hGraph

  urQueueEndGraphCaptureExp:
    params:
      - ur_queue_handle_t hQueue
      - ur_exp_graph_handle_t *phGraph: out

  urQueueIsGraphCaptureEnabledExp:
    probe: true
    params:
      - ur_queue_handle_t hQueue
      - bool *pResult: out

  urGraphInstantiateGraphExp:
    params:
      - ur_exp_graph_handle_t hGraph
      - ur_exp_executable_graph_handle_t *phExecGraph: out

  urEnqueueGraphExp:
    params:
      - ur_queue_handle_t hQueue
      - ur_exp_executable_graph_handle_t hGraph
      - events

  urGraphDestroyExp:
    params:
      - ur_exp_graph_handle_t hGraph

  urGraphExecutableGraphDestroyExp:
    params:
      - ur_exp_executable_graph_handle_t hExecutableGraph

  urGraphIsEmptyExp:
    params:
      - ur_exp_graph_handle_t hGraph
      - bool *pResult: out

  urGraphDumpContentsExp:
    params:
      - ur_exp_graph_handle_t hGraph
      - const char *filePath
