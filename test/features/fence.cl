// PoCL runs this fence although it does not list its scope.
kernel void fence(global int* data) {
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_seq_cst, memory_scope_all_svm_devices);
  data[get_global_id(0)] = 3;
}
