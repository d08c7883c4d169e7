title: Reusable events
feature: reusable_events

flags:
  ur_exp_event_flags_t:
    bits:
      ENABLE_PROFILING: 0
      IPC_EXP: 1

structs:
  ur_exp_event_desc_t:
    extends: ur_base_desc_t
    stype: 0x8000
    fields:
      - ur_exp_event_flags_t flags

functions:
  urEventCreateExp:
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - const ur_exp_event_desc_t *pEventDesc
      - ur_event_handle_t *phEvent: out
