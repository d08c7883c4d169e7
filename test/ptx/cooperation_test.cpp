#include "harness.hpp"

namespace ptx::test {
namespace {

using enum Fault::Kind;

/// Runs `body`, and compares each thread's %r0 with what `expected` makes of its global index.
void expectEach(const std::string& body, const Shape& shape, uint32_t (*expected)(uint32_t)) {
  Words wanted;
  for (uint32_t index = 0; index < shape.grid[0] * shape.block[0]; ++index)
    wanted.push_back(expected(index));
  EXPECT_EQ(Rig(body + "st.u32 [%mine], %r0;").run(wanted.size(), shape), wanted) << body;
}

#define EXPECT_EACH(body, shape, value) \
  expectEach(body, shape, []([[maybe_unused]] uint32_t i) -> uint32_t { return value; })

const Shape kWarp = blocksOf(1, 32);

TEST(Launches, EveryThreadOfAThreeDimensionalGridRunsOnce) {
  Rig rig(R"(mov.u32 %r0, %ctaid.z; mov.u32 %r1, %ctaid.y; mov.u32 %r2, %tid.z; mov.u32 %r3, %tid.y;
    mad.lo.u32 %r0, %r0, 3, %r1; mad.lo.u32 %r0, %r0, 2, %b; mad.lo.u32 %r0, %r0, 2, %r2;
    mad.lo.u32 %r0, %r0, 3, %r3; mad.lo.u32 %r0, %r0, 7, %t;
    mad.wide.u32 %d0, %r0, 4, %out; red.add.u32 [%d0], 1;)");
  EXPECT_EQ(rig.run(1008, {{2, 3, 4}, {7, 3, 2}}), Words(1008, 1));
}

TEST(Launches, ClocksAdvance) {
  EXPECT_EQ(Rig(R"(mov.u64 %d0, %globaltimer; st.u64 [%out], %d0;
                   mov.u64 %d1, %clock64; mov.u64 %d2, %clock64;
                   set.gt.u32.u64 %r0, %d2, %d1; st.u32 [%out+8], %r0;)")
                .run(3),
            (Words{2, 1, 0xFFFFFFFF}));
}

TEST(Barriers, OrderSharedMemoryInABlockWithAPartialWarp) {
  EXPECT_EACH(R"(.shared .u32 tile[70]; mov.u32 %r1, tile; mad.lo.u32 %r2, %t, 4, %r1;
                 st.shared.u32 [%r2], %n; bar.sync 0;
                 mad.lo.s32 %r2, %t, -4, %r1; ld.shared.u32 %r0, [%r2+276];)",
              blocksOf(2, 70), i / 70 * 70 + 69 - i % 70);
}

TEST(Barriers, Reduce) {
  const std::string few = "setp.lt.u32 %p0, %t, 40;";
  EXPECT_EACH(few + "bar.red.popc.u32 %r0, 1, !%p0;", blocksOf(1, 70), 30);
  EXPECT_EACH(few + "bar.red.and.pred %p1, 0, %p0; selp.u32 %r0, 1, 2, %p1;", blocksOf(1, 70), 2);
  EXPECT_EACH(few + "bar.red.or.pred %p1, 0, %p0; selp.u32 %r0, 1, 2, %p1;", blocksOf(1, 70), 1);
}

TEST(Barriers, DoNotWaitForThreadsThatHaveEnded) {
  EXPECT_EACH("setp.ge.u32 %p0, %t, 5; @%p0 exit; barrier.sync 0; mov.u32 %r0, 1;", blocksOf(1, 96),
              i < 5);
}

TEST(Barriers, CanJoinAProducerAndAConsumerOnly) {
  EXPECT_EACH(R"(shr.u32 %r1, %t, 5; setp.eq.u32 %p0, %r1, 0; setp.eq.u32 %p2, %r1, 2;
                 mov.u32 %r0, 0;
                 @%p2 st.u32 [%out+400], 9;  @%p2 bar.arrive 3, 64;
                 @%p0 bar.sync 3, 64;        @%p0 ld.u32 %r0, [%out+400];
                 bar.sync 0;)",
              blocksOf(1, 96), i < 32 ? 9 : 0);
}

TEST(Barriers, ThatCanNeverCompleteAreDeadlocks) {
  EXPECT_TRUE(Rig("shr.u32 %r0, %t, 5; bar.sync %r0;").faults(Deadlock, "line 5", blocksOf(1, 64)));
  EXPECT_TRUE(Rig("bar.sync 0, 64;").faults(Deadlock, "kernel k", kWarp));
  EXPECT_TRUE(Rig("setp.eq.u32 %p0, %t, 3; @%p0 barrier.sync 0; bar.warp.sync -1;")
                  .faults(Deadlock, "deadlock", kWarp));
}

TEST(Clusters, ShareABarrier) {
  Shape shape = blocksOf(4, 40);
  shape.cluster = {2, 1, 1};
  EXPECT_EACH(R"(mov.u32 %r1, %clusterid.x; mad.wide.u32 %d0, %r1, 4, %out;
                 red.add.u32 [%d0+1000], 1; barrier.cluster.arrive; barrier.cluster.wait;
                 ld.u32 %r0, [%d0+1000]; mov.u32 %r2, %cluster_ctarank; add.u32 %r0, %r0, %r2;
                 barrier.cluster.arrive.relaxed.aligned; barrier.cluster.wait.aligned;)",
              shape, 80 + i / 40 % 2);
}

TEST(Warps, Shuffle) {
  EXPECT_EACH("shfl.sync.up.b32 %r0, %t, 2, 0, -1;", kWarp, i < 2 ? i : i - 2);
  EXPECT_EACH("shfl.sync.down.b32 %r0, %t, 2, 31, -1;", kWarp, i > 29 ? i : i + 2);
  EXPECT_EACH("shfl.sync.bfly.b32 %r0, %t, 5, 31, -1;", blocksOf(1, 64), i ^ 5);
  EXPECT_EACH("shfl.sync.idx.b32 %r0, %t, 3, 0x181F, -1;", kWarp, i / 8 * 8 + 3);
  EXPECT_EACH("mov.u32 %r0, %t; shfl.sync.bfly.b32 %r0, %r0, 1, 31, -1;", kWarp, i ^ 1);
  EXPECT_EACH("shfl.sync.down.b32 %r1|%p0, %t, 1, 0x1C1F, -1; selp.u32 %r0, 1, 0, %p0;", kWarp,
              i % 4 != 3);
}

TEST(Warps, VoteMatchAndReduce) {
  const std::string odd = "and.b32 %r1, %t, 1; setp.ne.u32 %p0, %r1, 0;";
  EXPECT_EACH(odd + "vote.sync.ballot.b32 %r0, !%p0, -1;", blocksOf(1, 40),
              i < 32 ? 0x55555555 : 0x55);
  EXPECT_EACH(odd + "vote.sync.uni.pred %p1, %p0, -1; selp.u32 %r0, 1, 2, %p1;", kWarp, 2);
  EXPECT_EACH(odd + "match.any.sync.b32 %r0, %r1, -1;", kWarp, 0x55555555U << i % 2);
  EXPECT_EACH("match.all.sync.b64 %r0, %out, -1;", kWarp, 0xFFFFFFFF);
  EXPECT_EACH(odd + "shl.b32 %r2, 0x55555555, %r1; redux.sync.add.u32 %r0, %t, %r2;", kWarp,
              i % 2 != 0 ? 256 : 240);
  EXPECT_EACH("sub.s32 %r1, %t, 3; redux.sync.min.s32 %r0, %r1, -1;", kWarp, 0xFFFFFFFD);
}

TEST(Warps, TheActiveMaskFollowsBranchesAndReconverges) {
  const std::string branch = "setp.lt.u32 %p0, %t, 4; mov.u32 %r0, 0; @%p0 activemask.b32 %r0;";
  EXPECT_EACH(branch, kWarp, i < 4 ? 0xF : 0);
  EXPECT_EACH(branch + "activemask.b32 %r0;", kWarp, 0xFFFFFFFF);
}

TEST(Warps, ALaneMustBeInItsOwnMask) {
  EXPECT_TRUE(Rig("bar.warp.sync 2;").faults(Trap, "mask 0x2"));
}

const std::string kSpin =
    "spin: ld.volatile.u32 %r0, [%out+4000]; setp.eq.u32 %p1, %r0, 0;"
    "@%p1 bra spin;";

TEST(Spinning, DoesNotStarveTheLastThreadOfTheBlock) {
  EXPECT_EACH(
      "setp.eq.u32 %p0, %t, 63; @%p0 activemask.b32 %r1; @%p0 st.u32 [%out+4000], 1;" + kSpin,
      blocksOf(1, 64), 1);
}

TEST(Spinning, DoesNotStarveTheLastBlockOfACooperativeLaunch) {
  Shape shape = blocksOf(40, 2);
  shape.cooperative = true;
  EXPECT_EACH("setp.eq.u32 %p0, %b, 39; @%p0 st.u32 [%out+4000], 1;" + kSpin, shape, 1);
}

TEST(Spinning, OnTheHostUsesUpTheBudget) {
  Rig rig("nanosleep.u32 10;" + kSpin);
  Grid grid = rig.launch(blocksOf(2, 64));
  for (int round = 0; round < 10; ++round) EXPECT_FALSE(grid.run(10'000));
  rig.words[1000] = 1;
  EXPECT_TRUE(grid.run(1'000'000));
}

TEST(Launches, OnlyCooperativeOnesHaveAWorkspace) {
  const std::string body = R"(mov.u32 %r1, %envreg1; mov.u32 %r2, %envreg2; mov.b64 %d0, {%r2, %r1};
                              atom.add.u32 %r0, [%d0+4], 1; st.u32 [%mine], %r0;)";
  Shape shape = blocksOf(2, 1);
  EXPECT_TRUE(Rig(body).faults(IllegalAddress, "0x4", shape));
  shape.cooperative = true;
  EXPECT_EQ(Rig(body).run(2, shape), (Words{0, 1}));
}

}  // namespace
}  // namespace ptx::test
