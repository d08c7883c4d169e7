// The expected values are worked out by hand from the definitions in the PTX manual.
#include <bit>
#include <cfenv>
#include <cmath>
#include <random>

#include "harness.hpp"

namespace ptx::test {
namespace {

struct Case {
  /// Leaves its result in %p0, %h0, %r0 or %d0, whichever it names last.
  std::string code;
  uint64_t expected;
};

uint64_t evaluate(const std::string& code) {
  size_t last = code.size();
  do last = code.rfind('%', last - 1);
  while (code[last + 2] != '0');
  const char kind = code[last + 1];
  const Words words = Rig(code + (kind == 'p'   ? "; selp.b32 %r0, 1, 0, %p0; st.b32 [%out], %r0;"
                                  : kind == 'h' ? "; st.b16 [%out], %h0;"
                                  : kind == 'r' ? "; st.b32 [%out], %r0;"
                                                : "; st.b64 [%out], %d0;"))
                          .run(2);
  return uint64_t{words[1]} << 32 | words[0];
}

void expectAll(std::initializer_list<Case> cases) {
  for (const auto& [code, expected] : cases) EXPECT_EQ(evaluate(code), expected) << code;
}

uint64_t bitsOf(float value) { return std::bit_cast<uint32_t>(value); }
uint64_t bitsOf(double value) { return std::bit_cast<uint64_t>(value); }

TEST(Arithmetic, Integers) {
  expectAll({
      {"add.s32 %r0, 0x7FFFFFFF, 1", 0x80000000},
      {"add.sat.s32 %r0, 0x7FFFFFFF, 1", 0x7FFFFFFF},
      {"sub.sat.s32 %r0, -2, 0x7FFFFFFF", 0x80000000},
      {"sub.u16 %h0, 1, 2", 0xFFFF},
      {"mov.b32 %r1, 0x0001FFFF; add.s16x2 %r0, %r1, %r1", 0x0002FFFE},
      {"mov.b32 %r1, 0x0001FFFF; mov.b32 %r2, 2; max.s16x2 %r0, %r1, %r2", 0x00010002},
      {"mul.hi.s32 %r0, -2, 0x40000000", 0xFFFFFFFF},
      {"mul.hi.u32 %r0, 0xFFFFFFFE, 0x40000000", 0x3FFFFFFF},
      {"mul.hi.u64 %d0, -1, -1", ~1ULL},
      {"mul.hi.s64 %d0, -1, -1", 0},
      {"mul.wide.s32 %d0, -3, 0x40000000", 0xFFFFFFFF40000000},
      {"mad.wide.u16 %r0, 0xFFFF, 0xFFFF, 1", 0xFFFE0002},
      {"mul24.lo.s32 %r0, 0x00FFFFFF, 5", 0xFFFFFFFB},
      {"mad24.hi.u32 %r0, 0x01800000, 0x800000, 1", 0x40000001},
      {"div.s32 %r0, -7, 2", 0xFFFFFFFD},
      {"rem.s32 %r0, -7, 2", 0xFFFFFFFF},
      {"div.s64 %d0, 0x8000000000000000, -1", 1ULL << 63},
      {"div.u32 %r0, 7, %t", 0xFFFFFFFF},
      {"min.s32 %r0, -1, 1", 0xFFFFFFFF},
      {"min.u32 %r0, -1, 1", 1},
      {"min.relu.s32 %r0, -1, 1", 0},
      {"abs.s16 %h0, -5", 5},
      {"neg.s64 %d0, 1", ~0ULL},
      {"sad.s32 %r0, -3, 4, 10", 17},
      {"dp4a.s32.u32 %r0, 0x01FF0203, 0xFF020304, 100", 100 + 255 - 2 + 6 + 12},
      {"dp2a.hi.u32.s32 %r0, 0x00020100, 0xFF030000, 0", 256 * 3 - 2},
      // What overflows a 32-bit register must not reach a later, wider operation.
      {"add.u32 %r1, -1, 2; cvt.u64.u32 %d0, %r1", 1},
      {"shl.b32 %r1, 3, 31; shr.u32 %r0, %r1, 31", 1},
  });
}

TEST(Arithmetic, CarryChains) {
  expectAll({
      {"add.cc.u32 %r1, -1, 1; addc.u32 %r0, 5, 5", 11},
      {"add.cc.u64 %d1, -1, 1; addc.cc.u64 %d1, -1, 0; addc.u64 %d0, 0, 0", 1},
      {"add.cc.s32 %r1, 0x7FFFFFFF, 1; addc.s32 %r0, 0, 0", 0},
      {"sub.cc.u32 %r1, 0, 1; subc.cc.u32 %r1, 0, 0; subc.u32 %r0, 5, 1", 3},
      {"mad.lo.cc.u32 %r1, -1, -1, -1; madc.hi.u32 %r0, -1, -1, 0", 0xFFFFFFFF},
  });
}

TEST(Arithmetic, Bits) {
  expectAll({
      {"shl.b32 %r0, 1, 32", 0},
      {"shl.b64 %d0, 1, 64", 0},
      {"shr.s32 %r0, -8, 100", 0xFFFFFFFF},
      {"shr.u16 %h0, 0x8000, 15", 1},
      {"shf.l.wrap.b32 %r0, 0x80000000, 1, 33", 3},
      {"shf.r.clamp.b32 %r0, 1, 2, 33", 2},
      {"popc.b32 %r0, -1", 32},
      {"clz.b64 %r0, 1", 63},
      {"clz.b32 %r0, 0", 32},
      {"brev.b32 %r0, 6", 0x60000000},
      {"bfind.s32 %r0, -5", 2},
      {"bfind.shiftamt.u32 %r0, 4", 29},
      {"bfind.u64 %r0, 0", 0xFFFFFFFF},
      {"bfe.u32 %r0, 0xABCD, 4, 8", 0xBC},
      {"bfe.s32 %r0, 0xABCD, 4, 8", 0xFFFFFFBC},
      {"bfe.s32 %r0, 0x80000000, 28, 8", 0xFFFFFFF8},
      {"bfi.b64 %d0, 0x112, -1, 32, 8", 0xFFFFFF12FFFFFFFF},
      {"bmsk.clamp.b32 %r0, 4, 8", 0xFF0},
      {"fns.b32 %r0, 0xAAAAAAAA, 3, 2", 5},
      {"fns.b32 %r0, 0xAAAAAAAA, 2, -1", 1},
      {"fns.b32 %r0, 0xAAAAAAAA, 2, 0", 0xFFFFFFFF},
      {"prmt.b32 %r0, 0x33221180, 0x77665544, 0x8741", 0xFF774411},
      {"lop3.b32 %r0, 0xF0, 0xCC, 0xAA, 0x6A", 0x6A},
      {"cnot.b32 %r0, 0", 1},
      {"mov.pred %p1, -1; xor.pred %p2, %p1, %p1; not.pred %p0, %p2", 1},
      {"mov.b64 {_, %r1}, 0x100000002; mov.b64 %d0, {%r1, %r1}", 0x100000001},
  });
}

TEST(Arithmetic, Comparisons) {
  expectAll({
      {"setp.lt.s32 %p0, -1, 0", 1},
      {"setp.lo.u32 %p0, -1, 0", 0},
      {"setp.ne.f32 %p0, 0f7FC00000, 1.0", 0},
      {"setp.neu.f32 %p0, 0f7FC00000, 1.0", 1},
      {"setp.eq.f64 %p0, 0d8000000000000000, 0.0", 1},
      {"setp.eq.f32 %p0, 0f00000001, 0.0", 0},
      {"setp.eq.ftz.f32 %p0, 0f00000001, 0.0", 1},
      {"mov.pred %p1, 0; setp.gt.and.s32 %p2|%p0, 1, 2, !%p1", 1},
      {"mov.pred %p1, 1; setp.lt.xor.s32 %p0, 1, 2, %p1", 0},
      {"mov.b32 %r1, 0x3C000000; mov.b32 %r2, 0; setp.gt.f16x2 %p1|%p0, %r1, %r2", 1},
      {"set.le.u32.s32 %r0, 1, 1", 0xFFFFFFFF},
      {"set.le.f32.s32 %r0, 1, 1", bitsOf(1.0F)},
      {"slct.u32.f32 %r0, 1, 2, 0f80000000", 1},
      {"testp.subnormal.f32 %p0, 0f00000001", 1},
      {"testp.finite.f64 %p0, 0d7FF0000000000000", 0},
      {"mov.pred %p1, 1; mov.b32 %r0, 1; @!%p1 mov.b32 %r0, %tid.x", 1},
  });
}

TEST(Arithmetic, Floats) {
  expectAll({
      {"add.f32 %r0, 1.0, 0f33800000", 0x3F800000},
      {"add.rp.f32 %r0, 1.0, 0f00000001", 0x3F800001},
      {"sub.rz.f32 %r0, 1.0, 0f00000001", 0x3F7FFFFF},
      {"sub.rm.f32 %r0, 1.0, 1.0", 0x80000000},
      {"mul.rz.f32 %r0, 0f7F7FFFFF, 2.0", 0x7F7FFFFF},
      {"mul.f32 %r0, 0f00800000, 0.5", 0x00400000},
      {"mul.ftz.f32 %r0, 0f80800000, 0.5", 0x80000000},
      {"add.sat.f32 %r0, 0.75, 0.75", bitsOf(1.0F)},
      {"add.sat.f32 %r0, 0f7FC00000, 0.75", 0},
      {"fma.rn.f32 %r0, 0f3F800001, 0f3F800001, 0fBF800002", bitsOf(0x1p-46F)},
      {"fma.rn.ftz.f32 %r0, 0f3F800800, 0f3F800800, 0f00800000", 0x3F801001},
      {"div.rn.f64 %d0, 1.0, 3.0", 0x3FD5555555555555},
      {"div.rp.f64 %d0, 1.0, 3.0", 0x3FD5555555555556},
      {"div.full.f32 %r0, 0.0, 0.0", 0x7FFFFFFF},
      {"sqrt.rm.f64 %d0, 2.0", 0x3FF6A09E667F3BCC},
      {"rcp.rn.f32 %r0, -0.0", 0xFF800000},
      {"rsqrt.approx.f32 %r0, 4.0", bitsOf(0.5F)},
      {"ex2.approx.f32 %r0, -3.0", bitsOf(0.125F)},
      {"lg2.approx.f32 %r0, 1.024e+3", bitsOf(10.0F)},
      {"sin.approx.f32 %r0, 1.0", bitsOf(0.84147098F)},
      {"cos.approx.f32 %r0, 1.0", bitsOf(0.5403023059F)},
      {"tanh.approx.f32 %r0, 1.0", bitsOf(0.76159416F)},
      {"min.f32 %r0, 0f7FC00000, 2.0", bitsOf(2.0F)},
      {"max.f32 %r0, 2.0, 0f7FC00000", bitsOf(2.0F)},
      {"max.NaN.f32 %r0, 2.0, 0f7FC00000", 0x7FFFFFFF},
      {"min.f64 %d0, 0.0, -0.0", bitsOf(-0.0)},
      {"copysign.f32 %r0, -1.0, 2.0", bitsOf(-2.0F)},
      {"abs.f64 %d0, -2.0", bitsOf(2.0)},
      {"neg.ftz.f32 %r0, 0f00000001", 0x80000000},
  });
}

TEST(Arithmetic, Halves) {
  expectAll({
      {"mov.b16 %h1, 0x3E00; mul.f16 %h0, %h1, %h1", 0x4080},
      {"mov.b16 %h1, 0x7BFF; add.f16 %h0, %h1, %h1", 0x7C00},
      {"mov.b16 %h1, 0x0001; add.f16 %h0, %h1, %h1", 0x0002},
      {"mov.b16 %h1, 0x0001; add.ftz.f16 %h0, %h1, %h1", 0},
      {"mov.b32 %r1, 0x4000BC00; fma.rn.f16x2 %r0, %r1, %r1, %r1", 0x46000000},
      {"mov.b32 %r1, 0x4000BC00; neg.f16x2 %r0, %r1", 0xC0003C00},
      {"mov.b16 %h1, 0x3FC0; fma.rn.bf16 %h0, %h1, %h1, %h1", 0x4070},
      {"mov.b16 %h1, 0xBF00; fma.rn.relu.bf16 %h0, %h1, %h1, %h1", 0},
  });
}

TEST(Arithmetic, Conversions) {
  expectAll({
      {"cvt.s64.s8 %d0, 0x80", 0xFFFFFFFFFFFFFF80},
      {"cvt.u32.s16 %r0, -1", 0xFFFFFFFF},
      {"cvt.s8.u32 %r0, 0x1FF", 0xFFFFFFFF},
      {"cvt.sat.u8.s32 %r0, 300", 255},
      {"cvt.sat.u64.s32 %d0, -3", 0},
      {"cvt.rn.f32.u32 %r0, 0xFFFFFFFF", 0x4F800000},
      {"cvt.rz.f32.u32 %r0, 0xFFFFFFFF", 0x4F7FFFFF},
      {"cvt.rm.f64.s64 %d0, -9007199254740993", bitsOf(-9007199254740994.0)},
      {"cvt.rn.f16.s32 %h0, 2049", 0x6800},
      {"cvt.rn.f16.s32 %h0, 2051", 0x6802},
      {"cvt.rni.s32.f32 %r0, 2.5", 2},
      {"cvt.rmi.s32.f32 %r0, -2.5", 0xFFFFFFFD},
      {"cvt.rzi.u32.f32 %r0, -2.5", 0},
      {"cvt.rzi.s32.f64 %r0, 1e30", 0x7FFFFFFF},
      {"cvt.rzi.u64.f32 %d0, 0f7F800000", ~0ULL},
      {"cvt.rzi.s32.f32 %r0, 0f7FC00000", 0},
      {"cvt.rzi.s64.f32 %d0, 0f7FC00000", 1ULL << 63},
      {"cvt.rpi.f32.f32 %r0, -0.5", 0x80000000},
      {"cvt.rn.f16.f32 %h0, 65520.0", 0x7C00},
      {"cvt.rz.f16.f32 %h0, 65520.0", 0x7BFF},
      {"cvt.rn.f16.f32 %h0, 0f33000000", 0},
      {"cvt.rp.f16.f64 %h0, 1e-300", 1},
      {"cvt.rn.bf16.f32 %h0, 0f3F818000", 0x3F82},
      {"cvt.rn.f16x2.f32 %r0, 1.0, 2.0", 0x3C004000},
      {"mov.b16 %h1, 1; cvt.ftz.f32.f16 %r0, %h1", bitsOf(0x1p-24F)},
      {"cvt.ftz.f64.f32 %d0, 0f00000001", 0},
  });
}

TEST(Arithmetic, NarrowingRoundsAsTheHostDoes) {
  std::mt19937_64 random(1);
  for (const auto& [name, mode] :
       {std::pair{"rz", FE_TOWARDZERO}, {"rm", FE_DOWNWARD}, {"rp", FE_UPWARD}}) {
    Rig rig("ld.f64 %d0, [%out]; cvt." + std::string(name) +
            ".f32.f64 %r0, %d0; st.b32 [%out], %r0;");
    for (int trial = 0; trial < 2000; ++trial) {
      const volatile double value = std::ldexp(static_cast<double>(static_cast<int64_t>(random())),
                                               static_cast<int>(random() % 320) - 230);
      std::fesetround(mode);
      const volatile auto expected = static_cast<float>(value);
      std::fesetround(FE_TONEAREST);
      rig.words[0] = static_cast<uint32_t>(bitsOf(value));
      rig.words[1] = static_cast<uint32_t>(bitsOf(value) >> 32);
      ASSERT_EQ(rig.run(1)[0], bitsOf(expected)) << name << " " << value;
    }
  }
}

TEST(Arithmetic, TheHostsRoundingModeIsIgnoredAndKept) {
  std::fesetround(FE_UPWARD);
  EXPECT_EQ(evaluate("add.f32 %r0, 0f3F800000, 0f00800000"), 0x3F800000U);
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
}

}  // namespace
}  // namespace ptx::test
