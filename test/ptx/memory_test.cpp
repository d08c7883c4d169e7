#include <thread>

#include "harness.hpp"

namespace ptx::test {
namespace {

using enum Fault::Kind;

TEST(Memory, NarrowLoadsExtendAndVectorsKeepTheirOrder) {
  Rig rig(R"(ld.global.s8 %r0, [%out]; ld.global.u8 %r1, [%out]; ld.v2.u16 {%r2, %r3}, [%out];
             st.v4.b32 [%out], {%r0, %r1, %r2, %r3};)");
  rig.words[0] = 0x12345680;
  EXPECT_EQ(rig.run(4), (Words{0xFFFFFF80, 0x80, 0x5680, 0x1234}));
}

TEST(Memory, GenericAddressesReachEverySpace) {
  Rig rig(R"(.local .align 4 .b8 own[8];
    st.local.u32 [own+4], 1;    cvta.local.u64 %d0, own;     ld.u32 %r0, [%d0+4];
    cvta.shared.u64 %d1, tile;  st.u32 [%d1], 2;             cvta.to.shared.u64 %d2, %d1;
    ld.shared.u32 %r1, [%d2];   cvta.const.u64 %d3, three;   ld.u32 %r2, [%d3];
    isspacep.shared %p0, %d1;   isspacep.global %p1, %d0;
    selp.u32 %r3, 4, 0, %p0;    @%p1 trap;
    st.v4.u32 [%out], {%r0, %r1, %r2, %r3};)",
          ".shared .u32 tile; .const .u32 three = 3;");
  EXPECT_EQ(rig.run(4), (Words{1, 2, 3, 4}));
}

TEST(Memory, DynamicSharedMemoryFollowsTheStaticPart) {
  const std::string shared =
      ".shared .b8 fixed[3]; .shared .b8 unused[99]; .extern .shared .align 4 .b8 rest[];";
  Rig rig(R"(st.shared.u8 [fixed], 1; st.shared.u32 [rest], -1; st.shared.u32 [rest+4], -1;
             ld.shared.u8 %r0, [fixed]; st.u32 [%out], %r0;)",
          shared);
  EXPECT_EQ(rig.module.kernels()[0].staticSharedBytes, 16U);
  Shape shape = blocksOf(1, 1);
  shape.dynamicSharedBytes = 8;
  EXPECT_EQ(rig.run(1, shape), Words{1});
  shape.dynamicSharedBytes = 7;
  EXPECT_TRUE(rig.faults(IllegalAddress, "write at shared address 0x14", shape));
}

TEST(Memory, SharedAndLocalMemoryStartAsGarbageInEveryBlock) {
  for (const std::string space : {".shared", ".local"}) {
    std::string body = space + " .u32 word; ld";
    body.append(space).append(".u32 %r0, [word]; st.u32 [%mine], %r0; st");
    body.append(space).append(".u32 [word], 0;");
    for (const uint32_t word : Rig(body).run(3, blocksOf(3, 1))) EXPECT_NE(word, 0U) << space;
  }
}

TEST(Memory, AsynchronousCopiesPadWithZeros) {
  Rig rig(R"(.shared .align 8 .b8 tile[8]; cp.async.ca.shared.global [tile], [%out], 8, 2;
             cp.async.commit_group; cp.async.wait_group 0;
             ld.shared.u64 %d0, [tile]; st.u64 [%out], %d0;)");
  rig.words[0] = rig.words[1] = 0x12345678;
  EXPECT_EQ(rig.run(2), (Words{0x5678, 0}));
}

TEST(Memory, AFaultNamesKernelThreadAndAddress) {
  EXPECT_TRUE(Rig("st.global.u32 [%mine+3948], 0;")
                  .faults(IllegalAddress,
                          "kernel k, block [1,0,0], thread [5,0,0], line 5: "
                          "4-byte write at global address 0x11000",
                          blocksOf(2, 32)));
}

TEST(Memory, BadAccessesFault) {
  EXPECT_TRUE(Rig("mov.u64 %d0, 0; ld.u8 %r0, [%d0];").faults(IllegalAddress, "0x0"));
  EXPECT_TRUE(Rig("ld.u32 %r0, [%out+-4];").faults(IllegalAddress, "0xfffc"));
  EXPECT_TRUE(Rig("ld.u32 %r0, [%out+2];").faults(MisalignedAddress, "0x10002"));
  EXPECT_TRUE(Rig("ld.v2.u32 {%r0, %r1}, [%out+4];").faults(MisalignedAddress, "8-byte read"));
  EXPECT_TRUE(Rig(".local .u32 x; st.local.u32 [x+4], 0;").faults(IllegalAddress, "local"));
  EXPECT_TRUE(Rig("ld.param.u32 %r0, [out+8];").faults(IllegalAddress, "param"));
  EXPECT_TRUE(Rig("ld.global.u32 %r0, [x+4];", ".global .u32 x;").faults(IllegalAddress, "global"));
  EXPECT_TRUE(Rig(".local .u32 x; cvta.local.u64 %d0, x; red.add.u32 [%d0], 1;")
                  .faults(IllegalAddress, "atomic"));
}

TEST(Memory, ReadOnlyMemoryIsNeverWritten) {
  EXPECT_TRUE(Rig("ld.u32 %r0, [%out+0x10000]; st.u32 [%out+0x10000], 0;")
                  .faults(IllegalAddress, "read-only"));
  EXPECT_TRUE(Rig("cvta.const.u64 %d0, x; st.u32 [%d0], 0;", ".const .u32 x;")
                  .faults(IllegalAddress, "read-only"));
  EXPECT_TRUE(Rig("cvta.param.u64 %d0, out; st.u32 [%d0], 0;").faults(IllegalAddress, "read-only"));
}

TEST(Memory, AtomicsReturnTheOldValueAndStoreTheNew) {
  struct Case {
    const char* code;
    uint32_t before;
    uint32_t after;
  };
  for (const auto& [code, before, after] : {
           Case{"atom.add.u32 %r0, [%out], -1;", 5, 4},
           Case{"atom.global.min.s32 %r0, [%out], -1;", 5, 0xFFFFFFFF},
           Case{"atom.global.min.u32 %r0, [%out], -1;", 5, 5},
           Case{"atom.acq_rel.sys.xor.b32 %r0, [%out], 3;", 5, 6},
           Case{"atom.exch.b32 %r0, [%out], 3;", 5, 3},
           Case{"atom.cas.b32 %r0, [%out], -1, 3;", 0xFFFFFFFF, 3},
           Case{"atom.cas.b32 %r0, [%out], 4, 3;", 5, 5},
           Case{"atom.inc.u32 %r0, [%out], 5;", 5, 0},
           Case{"atom.dec.u32 %r0, [%out], 9;", 0, 9},
           Case{"atom.add.f32 %r0, [%out], 1.0;", 0x3F800000, 0x40000000},
       }) {
    Rig rig(std::string(code) + "st.u32 [%out+4], %r0;");
    rig.words[0] = before;
    EXPECT_EQ(rig.run(2), (Words{after, before})) << code;
  }
}

TEST(Memory, AtomicsHoldAgainstOtherHostThreads) {
  Rig rig("red.global.add.u32 [%out], 1;");
  const auto count = [&] { rig.launch(blocksOf(1000, 256)).run(UINT64_MAX); };
  std::thread other(count);
  count();
  other.join();
  EXPECT_EQ(rig.words[0], 512'000U);
}

Rig numberedSurface(const std::string& body) {
  return Rig(
      "mov.u64 %d0, 7; mov.u32 %r1, 0; "
      "next: mad.wide.u32 %d1, %r1, 4, %out; add.u32 %r1, %r1, 1; st.u32 [%d1], %r1;"
      "setp.lt.u32 %p0, %r1, 24; @%p0 bra next;" +
      body);
}

TEST(Surfaces, CoordinatesCountBytesThenRowsThenSlices) {
  EXPECT_EQ(numberedSurface(R"(
    suld.b.3d.b32.trap {%r0}, [%d0, {8, 1, 1, 0}];  suld.b.2d.b32.clamp {%r1}, [%d0, {400, -1}];
    suld.b.1d.b32.zero {%r2}, [%d0, {16}];          suq.height.b32 %r3, [%d0];
    sust.b.1d.v4.b32.trap [%d0, {0}], {%r0, %r1, %r2, %r3};
    sust.b.1d.b32.zero [%d0, {16}], {%r0};)")
                .run(5),
            (Words{19, 4, 0, 3, 5}));
}

TEST(Surfaces, BadAccessesFault) {
  EXPECT_TRUE(numberedSurface("suld.b.2d.b32.trap {%r0}, [%d0, {0, 3}];")
                  .faults(IllegalAddress, "coordinate 3"));
  EXPECT_TRUE(
      numberedSurface("suld.b.1d.b32.zero {%r0}, [%d0, {2}];").faults(MisalignedAddress, "byte 2"));
  EXPECT_TRUE(Rig("suq.width.b32 %r0, [%out];").faults(IllegalAddress, "not a surface"));
}

}  // namespace
}  // namespace ptx::test
