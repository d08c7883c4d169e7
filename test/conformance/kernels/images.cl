kernel void increment_pixels(read_only image2d_t in, write_only image2d_t out) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imageui(out, at, read_imageui(in, at) + 1);
}

kernel void sample_row(read_only image2d_t in, sampler_t sampler, float x, global float* out) {
  out[0] = read_imagef(in, sampler, (float2)(x, 0.5f)).x;
}
