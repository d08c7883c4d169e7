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

kernel void sample(global float* target, read_only image2d_array_t image, sampler_t sampler) {
  target[0] = read_imagef(image, sampler, (float4)(9, 0, 1, 0)).x;
}
