kernel void global_only(global int* data) {
  int* pointer = data + get_global_id(0);
  *pointer = 7;
}

kernel void local_or_global(global int* data) {
  local int staged[64];
  const size_t i = get_global_id(0);
  staged[i] = 5;
  int* pointer = data[63] == 0 ? (int*)&staged[i] : (int*)&data[i];
  *pointer += 1;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  data[i] = staged[i];
}
