#define ADD_ONE(name, order, scope)                                          \
  kernel void name(global atomic_int* data) {                                \
    atomic_fetch_add_explicit(data, 1, memory_order_##order, memory_scope_##scope); \
  }

ADD_ONE(relaxed, relaxed, device)
ADD_ONE(acquire_release, acq_rel, work_group)
ADD_ONE(sequential, seq_cst, work_group)
ADD_ONE(all_devices, relaxed, all_svm_devices)

kernel void ordered_store(global atomic_int* data) {
  atomic_store_explicit(data, 5, memory_order_release, memory_scope_work_group);
}
