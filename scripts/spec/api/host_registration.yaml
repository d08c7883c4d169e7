title: Registered host memory
feature: host_registration

flags:
  ur_exp_usm_host_alloc_register_flags_t:
    bits:
      READ_ONLY: 0

structs:
  ur_exp_usm_host_alloc_register_properties_t:
    extends: ur_base_properties_t
    stype: 0x7000
    fields:
      - ur_exp_usm_host_alloc_register_flags_t flags

functions:
  urUSMHostAllocRegisterExp:
    doc: Makes the application's memory host USM.
    params:
      - ur_context_handle_t hContext
      - void *pHostMem
      - size_t size
      - const ur_exp_usm_host_alloc_register_properties_t *pProperties: optional

  urUSMHostAllocUnregisterExp:
    params:
      - ur_context_handle_t hContext
      - void *pHostMem
