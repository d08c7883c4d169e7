// SPIR-V only: llvm-spirv turns each call into a specialization constant (id, default).
int __attribute__((overloadable)) __spirv_SpecConstant(int id, int fallback);
long __attribute__((overloadable)) __spirv_SpecConstant(int id, long fallback);

kernel void read_constants(global uint* out) {
  out[0] = __spirv_SpecConstant(7, 11);
  out[1] = __spirv_SpecConstant(8, 22);
  out[2] = __spirv_SpecConstant(9, 33L << 32) >> 32;
}
