#include <cstring>

#include "harness.hpp"

namespace ptx::test {
namespace {

using enum Fault::Kind;
using Sources = std::vector<std::string>;

testing::AssertionResult rejects(const Sources& sources, const char* text) {
  try {
    const Module module(sources);
  } catch (const Rejected& rejected) {
    if (std::strstr(rejected.what(), text)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << rejected.what();
  }
  return testing::AssertionFailure() << "accepted";
}

std::string returning(const std::string& linkage, int value) {
  return linkage + " .func (.param .b32 r) f() { st.param.b32 [r], " + std::to_string(value) +
         "; ret; }\n";
}

const std::string kCaller =
    kernelWith("{ .param .b32 r; call (r), f, (); ld.param.b32 %r0, [r]; } st.u32 [%out], %r0;",
               ".extern .func (.param .b32 r) f();");

const std::string kFactorial = R"(
  .func (.param .b32 result) factorial(.param .b32 n) {
    .reg .b32 %r<3>; .reg .pred %p;
    ld.param.b32 %r0, [n]; mov.b32 %r2, 1; setp.eq.s32 %p, %r0, 0; @%p bra done;
    sub.s32 %r1, %r0, 1;
    { .param .b32 a; .param .b32 b; st.param.b32 [a], %r1;
      call.uni (b), factorial, (a); ld.param.b32 %r2, [b]; }
    mul.lo.s32 %r2, %r2, %r0;
  done:
    st.param.b32 [result], %r2; ret;
  })";

std::string callThrough(const std::string& address, int argument) {
  return address + "{ .param .b32 a; .param .b32 b; st.param.b32 [a], " + std::to_string(argument) +
         "; shape: .callprototype (.param .b32 _) _ (.param .b32 _);"
         "call (b), %d0, (a), shape; ld.param.b32 %r0, [b]; } st.u32 [%out], %r0;";
}

TEST(Modules, DescribeTheirKernelsAndVariables) {
  const std::string source = kHeader + R"(
    .file 1 "a // b.cpp"
    .visible .const .align 16 .b8 table[2][3];
    .weak .entry k(.param .u8 a, .param .u64 .ptr .global .align 1 b, .param .align 4 .b8 c[12])
    .reqntid 4, 2 .reqnctapercluster 2 {
      .local .b8 depot[24]; /* } */
      .loc 1 2 3
      ret;
    }
    .section .debug_loc { .b8 1 })";
  EXPECT_EQ(check(source).version, 87);
  EXPECT_EQ(check(source).target, 90);
  const Module module(Sources{source});
  ASSERT_EQ(module.kernels().size(), 1U);
  const Kernel& kernel = module.kernels()[0];
  ASSERT_EQ(kernel.parameters.size(), 3U);
  EXPECT_EQ(kernel.parameters[1].offset, 8U);
  EXPECT_EQ(kernel.parameters[2].size, 12U);
  EXPECT_EQ(kernel.parameterBytes, 28U);
  EXPECT_EQ(kernel.localBytes, 24U);
  EXPECT_EQ(kernel.requiredBlock, (Dim3{4, 2, 1}));
  EXPECT_EQ(kernel.requiredCluster, (Dim3{2, 1, 1}));
  EXPECT_FALSE(kernel.largestBlock);
  ASSERT_EQ(module.variables().size(), 1U);
  EXPECT_EQ(module.variables()[0].size, 6U);
  EXPECT_EQ(module.variables()[0].alignment, 16U);
}

TEST(Modules, RejectWhatTheyDoNotKnow) {
  for (const auto& [body, text] : {
           std::pair{"frob.b32 %r0;", "line 5: 'frob.b32': unknown opcode"},
           {"add.fast.s32 %r0, 1, 2;", "line 5: 'add.fast.s32': unknown modifier 'fast'"},
           {"add.b32 %r0, 1, 2;", "unsupported type 'b32'"},
           {"mul.s32 %r0, 1, 2;", "expected one of .lo .hi .wide"},
           {"cvt.s32.f32 %r0, %r1;", "no rounding mode"},
           {"add.s32 %r0, 1;", "operand 3"},
           {"add.s32 %r0, 1, 2, 3;", "too many operands"},
           {"mov.u32 %r8, 1;", "'%r8' is not a declared register"},
           {"mov.u32 %r0, %pm9;", "undefined symbol '%pm9'"},
           {"bra nowhere;", "undefined label 'nowhere'"},
           {"st.const.u32 [%out], 1;", "read-only"},
           {".frob 1;", "unknown directive '.frob'"},
       })
    EXPECT_TRUE(rejects({kernelWith(body)}, text)) << body;
  EXPECT_TRUE(rejects({"not PTX"}, "expected '.version'"));
}

TEST(Modules, RejectOrAcceptAnyDamagedText) {
  const std::string source = kernelWith(callThrough("ld.global.u64 %d0, [table];", 1),
                                        kFactorial + ".global .u64 table[2] = {factorial, 0};");
  for (size_t index = 0; index < source.size(); ++index) {
    for (const std::string& damaged :
         {source.substr(0, index), std::string(source).erase(index, 1)}) {
      try {
        const Module module(Sources{damaged});
      } catch (const Rejected&) {
      }
    }
  }
}

TEST(Linking, ResolvesExternalSymbols) {
  EXPECT_NO_THROW(check(kCaller));
  EXPECT_TRUE(rejects({kCaller}, "undefined symbol 'f'"));
  EXPECT_TRUE(rejects({kCaller, kHeader + returning("", 1)}, "undefined symbol 'f'"));
  EXPECT_EQ(Rig(Sources{kCaller, kHeader + returning(".visible", 1)}).run(1), Words{1});
}

TEST(Linking, PrefersTheOneStrongDefinition) {
  const std::string weak = kHeader + returning(".weak", 1);
  const std::string strong = kHeader + returning(".visible", 2);
  EXPECT_EQ(Rig(Sources{weak, kCaller, strong, weak}).run(1), Words{2});
  EXPECT_TRUE(rejects({strong, strong}, "'f' is defined twice"));
}

TEST(Variables, StartWithValuesAddressesAndZeros) {
  Rig rig(R"(ld.global.u64 %d0, [pointer]; ld.u32 %r0, [%d0]; ld.u32 %r1, [%d0+4];
             ld.global.u64 %d1, [packed]; ld.u32 %r2, [%d1]; ld.global.u32 %r3, [half];
             st.v4.u32 [%out], {%r0, %r1, %r2, %r3};)",
          R"(.global .s32 values[3] = {7, -8}; .global .f32 half = 0.5;
             .global .u64 pointer = generic(values)+4;
             .global .align 8 .u8 packed[8] = {0xFF(values), 0xFF00(values), 0xFF0000(values),
               0xFF000000(values), 0xFF00000000(values), 0xFF0000000000(values),
               0xFF000000000000(values), 0xFF00000000000000(values)};)");
  EXPECT_EQ(rig.run(4), (Words{0xFFFFFFF8, 0, 7, 0x3F000000}));
}

TEST(Calls, RecurseThroughAPointer) {
  EXPECT_EQ(Rig(callThrough("ld.global.u64 %d0, [table];", 10),
                kFactorial + ".global .u64 table[1] = {factorial};")
                .run(1),
            Words{3628800});
}

TEST(Calls, FaultOnABadPointerOrEndlessRecursion) {
  EXPECT_TRUE(Rig(callThrough("mov.u64 %d0, 0;", 1)).faults(IllegalAddress, "no function is at"));
  EXPECT_TRUE(Rig(callThrough("mov.u64 %d0, factorial;", -1), kFactorial)
                  .faults(IllegalAddress, "stack overflows"));
}

TEST(Branches, GoByIndexAndKeepLabelsInTheirScope) {
  Rig rig(R"(table: .branchtargets one, two; brx.idx %t, table;
             one: { bra skip; trap; skip: st.u32 [%mine], 1; ret; }
             two: { bra skip; trap; skip: st.u32 [%mine], 2; })");
  EXPECT_EQ(rig.run(2, blocksOf(1, 2)), (Words{1, 2}));
  EXPECT_TRUE(rig.faults(Trap, "no branch target 2", blocksOf(1, 3)));
  EXPECT_TRUE(Rig("trap;").faults(Trap, "kernel k"));
}

std::string textVariable(const std::string& name, const std::string& text) {
  std::string declaration = ".global .b8 " + name + "[] = {";
  for (const char c : text) declaration += std::to_string(c) + ",";
  return declaration + "0};";
}

TEST(Builtins, PrintfReadsAlignedValues) {
  Rig rig(R"(.local .align 8 .b8 values[40];
    st.local.u32 [values], -7; st.local.f64 [values+8], 1.5; cvta.global.u64 %d0, word;
    st.local.u64 [values+16], %d0; st.local.u64 [values+24], 0x100000000; st.local.u32 [values+32], 65;
    cvta.global.u64 %d1, format; cvta.local.u64 %d2, values;
    { .param .b64 a; .param .b64 b; .param .b32 r; st.param.b64 [a], %d1; st.param.b64 [b], %d2;
      call (r), vprintf, (a, b); ld.param.b32 %r0, [r]; }
    st.u32 [%out], %r0;)",
          ".extern .func (.param .b32 r) vprintf(.param .b64 a, .param .b64 b);" +
              textVariable("format", "%d %5.2f %s %lx %c%%\n") + textVariable("word", "hi"));
  EXPECT_EQ(rig.run(1), Words{5});
  EXPECT_EQ(rig.output, "-7  1.50 hi 100000000 A%\n");
}

TEST(Builtins, AFailedAssertionPrintsAndFaults) {
  Rig rig(R"(cvta.global.u64 %d0, text;
    { .param .b64 a; .param .b32 line; .param .b64 size;
      st.param.b64 [a], %d0; st.param.b32 [line], 12; st.param.b64 [size], 1;
      call __assertfail, (a, a, line, a, size); })",
          ".extern .func __assertfail(.param .b64 a, .param .b64 b, .param .b32 c, .param .b64 d,"
          ".param .b64 e);" +
              textVariable("text", "x"));
  EXPECT_TRUE(rig.faults(Assert, "Assertion `x` failed"));
  EXPECT_EQ(rig.errors, "x:12: x: block: [0,0,0], thread: [0,0,0] Assertion `x` failed.\n");
}

}  // namespace
}  // namespace ptx::test
