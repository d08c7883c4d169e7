# Runs of parameters that many functions share. A function names one in its `params`, and gets its
# rules too. `$type` stands for the value given after the name.
shorthands:
  # Ask for the size, then for the value.
  unchecked_query:
    params:
      - $type propName
      - size_t propSize
      - void *pPropValue: out optional value(propName, propSize)
      - size_t *pPropSizeRet: out optional
  query:
    params:
      - unchecked_query: $type
    validation:
      INVALID_SIZE:
        pPropValue is given, and propSize is 0: propSize == 0 && pPropValue != NULL
      INVALID_NULL_POINTER:
        pPropValue is null, and propSize is not 0: propSize != 0 && pPropValue == NULL
        pPropValue and pPropSizeRet are both null: pPropValue == NULL && pPropSizeRet == NULL

  wait_list:
    params:
      - uint32_t numEventsInWaitList
      - const ur_event_handle_t *phEventWaitList: optional count(numEventsInWaitList)
    checks:
      INVALID_EVENT_WAIT_LIST:
        phEventWaitList is null, and numEventsInWaitList is not 0:
          phEventWaitList == NULL && numEventsInWaitList > 0
    validation:
      INVALID_EVENT_WAIT_LIST:
        phEventWaitList is given, and numEventsInWaitList is 0:
          phEventWaitList != NULL && numEventsInWaitList == 0
  # How an enqueued command ends: what it waits for, and the event that it signals.
  events:
    params:
      - wait_list
      - ur_event_handle_t *phEvent: out optional

  kernel_arguments:
    params:
      - uint32_t numArgs
      - const ur_exp_kernel_arg_properties_t *pArgs: optional count(numArgs)
    checks:
      INVALID_NULL_POINTER:
        pArgs is null, and numArgs is not 0: pArgs == NULL && numArgs > 0

  sync_point_list:
    params:
      - uint32_t numSyncPointsInWaitList
      - const ur_exp_command_buffer_sync_point_t *pSyncPointWaitList:
          optional count(numSyncPointsInWaitList)
    checks:
      INVALID_COMMAND_BUFFER_SYNC_POINT_WAIT_LIST_EXP:
        pSyncPointWaitList is null, and numSyncPointsInWaitList is not 0:
          pSyncPointWaitList == NULL && numSyncPointsInWaitList > 0
    validation:
      INVALID_COMMAND_BUFFER_SYNC_POINT_WAIT_LIST_EXP:
        pSyncPointWaitList is given, and numSyncPointsInWaitList is 0:
          pSyncPointWaitList != NULL && numSyncPointsInWaitList == 0
  # How a command in a command buffer ends.
  recorded_command:
    params:
      - sync_point_list
      - wait_list
      - ur_exp_command_buffer_sync_point_t *pSyncPoint: out optional
      - ur_event_handle_t *phEvent: out optional
      - ur_exp_command_buffer_command_handle_t *phCommand: out optional borrowed
