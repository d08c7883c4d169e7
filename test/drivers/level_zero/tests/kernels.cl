#ifdef IMPORTS
uint defined_elsewhere(uint value);
#else
uint defined_elsewhere(uint value) { return value; }
#endif

kernel void store(global uint* target, uint value) { target[0] = defined_elsewhere(value); }

kernel void spin(global volatile uint* flag) {
  while (*flag == 0) {
  }
}
