#include "ptx/synchronization.hpp"

namespace ptx {
namespace {

/// Lanes that spin must not hold up those that wait for them to converge.
constexpr uint32_t kMostTurnsConverging = 64;

void park(const Instruction* at, Thread& thread, uint32_t& waiters) {
  thread.position = at;
  thread.warp->ready &= ~thread.laneBit();
  waiters |= thread.laneBit();
}

void wake(Warp& warp, uint32_t& waiters, uint32_t lanes) {
  forEachBit(lanes, [&](uint32_t lane) { ++warp.lanes[lane].position; });
  waiters &= ~lanes;
  warp.ready |= lanes;
}

void tryExchange(const Thread& thread) {
  Warp& warp = *thread.warp;
  const uint32_t members = thread.partners & warp.live;
  if ((members & ~warp.exchanging) != 0) return;
  bool agreed = true;
  forEachBit(members, [&](uint32_t lane) {
    const Thread& other = warp.lanes[lane];
    agreed &= other.partners == thread.partners && other.position->run == thread.position->run;
  });
  if (!agreed) return;
  forEachBit(members, [&](uint32_t lane) {
    Thread& member = warp.lanes[lane];
    member.finishExchange(member.position, member, members);
  });
  wake(warp, warp.exchanging, members);
}

/// The thread that is deepest in calls, or else earliest in its function, is behind the others.
bool isBehind(const Thread& left, const Thread& right) {
  if (left.callers.size() != right.callers.size())
    return left.callers.size() > right.callers.size();
  return left.function == right.function && left.position < right.position;
}

void releaseHindmost(Warp& warp) {
  const Thread* hindmost = &warp.lanes[std::countr_zero(warp.converging)];
  forEachBit(warp.converging, [&](uint32_t lane) {
    if (isBehind(warp.lanes[lane], *hindmost)) hindmost = &warp.lanes[lane];
  });
  uint32_t together = 0;
  forEachBit(warp.converging, [&](uint32_t lane) {
    if (warp.lanes[lane].position == hindmost->position) together |= 1U << lane;
  });
  forEachBit(together,
             [&](uint32_t lane) { warp.lanes[lane].produce(hindmost->position, together); });
  wake(warp, warp.converging, together);
}

BarrierKind barrierKind(const Thread& thread) {
  return thread.read<BarrierKind>(thread.position->details->operands[0]);
}

uint32_t barrierResult(const Barrier& barrier, BarrierKind kind) {
  if (kind == BarrierKind::All) return barrier.ayes == barrier.voters;
  if (kind == BarrierKind::Any) return barrier.ayes != 0;
  return barrier.ayes;
}

void tryBarrier(Block& block, Barrier& barrier) {
  const uint32_t expected = barrier.expectedWarps != 0 ? barrier.expectedWarps : block.liveWarps;
  if (barrier.arrivedWarps == 0 || barrier.arrivedWarps < expected) return;
  forEachBit(barrier.waiting, [&](uint32_t index) {
    Warp& warp = block.warps[index];
    forEachBit(warp.atBarrier, [&](uint32_t lane) {
      Thread& thread = warp.lanes[lane];
      thread.produce(thread.position, barrierResult(barrier, barrierKind(thread)));
    });
    wake(warp, warp.atBarrier, warp.atBarrier);
  });
  barrier = {};
}

/// A barrier counts warps, and a warp arrives once all its live lanes have.
void tryArrival(Block& block, Warp& warp) {
  if (warp.atBarrier != warp.live) return;
  const Thread& first = warp.lanes[std::countr_zero(warp.live)];
  const auto number = first.read<uint32_t>(first.position, kBarrierNumber);
  bool agreed = true;
  uint32_t ayes = 0;
  forEachBit(warp.live, [&](uint32_t lane) {
    const Thread& thread = warp.lanes[lane];
    agreed &= thread.read<uint32_t>(thread.position, kBarrierNumber) == number;
    ayes += thread.read<bool>(thread.position, kBarrierVote) ? 1 : 0;
  });
  if (!agreed) return;

  Barrier& barrier = block.barriers[number];
  ++barrier.arrivedWarps;
  barrier.expectedWarps = first.read<uint32_t>(first.position, kBarrierThreads) / kWarpSize;
  barrier.voters += std::popcount(warp.live);
  barrier.ayes += ayes;
  if (barrierKind(first) == BarrierKind::Arrive)
    wake(warp, warp.atBarrier, warp.live);
  else
    barrier.waiting |= 1U << (&warp - block.warps.data());
  tryBarrier(block, barrier);
}

void countClusterArrival(Cluster& cluster) {
  if (--cluster.absent != 0) return;
  ++cluster.phases;
  cluster.absent = cluster.liveThreads;
  for (Block& block : cluster.blocks)
    for (Warp& warp : block.warps) wake(warp, warp.atClusterBarrier, warp.atClusterBarrier);
}

}  // namespace

const Instruction* exchange(const Instruction* at, Thread& thread, uint32_t partners,
                            uint64_t offer, Exchange finish) {
  if ((partners & thread.laneBit()) == 0)
    thread.fault(Fault::Kind::Trap, at, "the lane is not in its mask " + hexadecimal(partners));
  thread.partners = partners;
  thread.offer = offer;
  thread.finishExchange = finish;
  park(at, thread, thread.warp->exchanging);
  tryExchange(thread);
  return nullptr;
}

const Instruction* converge(const Instruction* at, Thread& thread) {
  park(at, thread, thread.warp->converging);
  return nullptr;
}

void releaseConverged(Warp& warp) {
  if (warp.converging == 0) return;
  if (++warp.turnsSpentConverging >= kMostTurnsConverging)
    while (warp.converging != 0) releaseHindmost(warp);
  else if (warp.ready == 0)
    releaseHindmost(warp);
  if (warp.converging == 0) warp.turnsSpentConverging = 0;
}

const Instruction* meetAtBarrier(const Instruction* at, Thread& thread) {
  if (const auto number = thread.read<uint32_t>(at, kBarrierNumber); number >= kBarriers)
    thread.fault(Fault::Kind::Trap, at, "there is no barrier " + std::to_string(number));
  if (thread.read<uint32_t>(at, kBarrierThreads) % kWarpSize != 0)
    thread.fault(Fault::Kind::Trap, at, "a barrier's thread count must be a multiple of 32");
  park(at, thread, thread.warp->atBarrier);
  tryArrival(*thread.block, *thread.warp);
  return nullptr;
}

const Instruction* arriveInCluster(const Instruction* at, Thread& thread) {
  Cluster& cluster = *thread.block->cluster;
  if (thread.clusterArrivals > cluster.phases)
    thread.fault(Fault::Kind::Trap, at, "arrives at the cluster barrier twice without waiting");
  thread.clusterArrivals = cluster.phases + 1;
  countClusterArrival(cluster);
  return at + 1;
}

const Instruction* waitForCluster(const Instruction* at, Thread& thread) {
  const uint64_t phases = thread.block->cluster->phases;
  if (thread.clusterArrivals != 0 && thread.clusterArrivals <= phases) return at + 1;
  park(at, thread, thread.warp->atClusterBarrier);
  return nullptr;
}

const Instruction* retire(const Instruction*, Thread& thread) {
  Warp& warp = *thread.warp;
  Block& block = *thread.block;
  Cluster& cluster = *block.cluster;
  warp.live &= ~thread.laneBit();
  warp.ready &= ~thread.laneBit();
  --cluster.liveThreads;

  forEachBit(warp.exchanging, [&](uint32_t lane) { tryExchange(warp.lanes[lane]); });
  if (warp.live != 0) {
    tryArrival(block, warp);
  } else {
    --block.liveWarps;
    for (Barrier& barrier : block.barriers) tryBarrier(block, barrier);
  }
  if (thread.clusterArrivals <= cluster.phases) countClusterArrival(cluster);
  return nullptr;
}

}  // namespace ptx
