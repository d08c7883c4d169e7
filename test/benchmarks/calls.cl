kernel void sum(global uint* to, global const uint* left, global const uint* right) {
  size_t i = get_global_id(0);
  to[i] = left[i] + right[i];
}

// It could reach any memory, so it holds back each older block that is freed.
kernel void sum_indirectly(global uint* to, global const ulong* left, global const uint* right) {
  size_t i = get_global_id(0);
  to[i] = *(global const uint*)left[i] + right[i];
}
