kernel void sum(global uint* to, global const uint* left, global const uint* right) {
  size_t i = get_global_id(0);
  to[i] = left[i] + right[i];
}
