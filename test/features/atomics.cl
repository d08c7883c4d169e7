#define ADD_ONE(name, order, scope)                                          \
  kernel void name(global atomic_int* data) {                                \
    atomic_fetch_add_explicit(data, 1, memory_order_##order, memory_scope_##scope); \
  }

ADD_ONE(relaxed, relaxed, device)
ADD_ONE(acquire_release, acq_rel, work_group)
ADD_ONE(sequential, seq_cst, work_group)
ADD_ONE(all_devices, relaxed, all_svm_devices)

// PoCL runs this fence although it does not list its scope.
kernel void fence(global int* data) {
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_seq_cst, memory_scope_all_svm_devices);
  data[get_global_id(0)] = 3;
}

kernel void ordered_store(global atomic_int* data) {
  atomic_store_explicit(data, 5, memory_order_release, memory_scope_work_group);
}
