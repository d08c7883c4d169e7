// Defined in callee.cl, so this file compiles alone but does not build alone.
uint triple(uint value);

kernel void call_triple(global uint* data) {
  data[get_global_id(0)] = triple(data[get_global_id(0)]);
}
