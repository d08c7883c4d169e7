// How threads wait for each other. The functions that return an instruction end a handler.
#pragma once

#include "ptx/thread.hpp"

namespace ptx {

/// Waits until all live lanes of `partners` run the same kind of exchange with that mask.
const Instruction* exchange(const Instruction* at, Thread& thread, uint32_t partners,
                            uint64_t offer, Exchange finish);

/// Waits for the warp's other lanes to catch up, and then yields the mask of those that did.
const Instruction* converge(const Instruction* at, Thread& thread);
/// Lets converging lanes go on if waiting longer is of no use. Call it after each turn of a warp.
void releaseConverged(Warp& warp);

/// The operands of a barrier instruction. Its kind is in the details' operands.
enum BarrierOperand : size_t { kBarrierResult, kBarrierNumber, kBarrierThreads, kBarrierVote };
enum class BarrierKind : uint8_t { Sync, Arrive, Count, All, Any };

const Instruction* meetAtBarrier(const Instruction* at, Thread& thread);

const Instruction* arriveInCluster(const Instruction* at, Thread& thread);
const Instruction* waitForCluster(const Instruction* at, Thread& thread);

/// Ends the thread. Nothing waits for it any longer.
const Instruction* retire(const Instruction* at, Thread& thread);

}  // namespace ptx
