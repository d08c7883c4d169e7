// The state of a launch: its threads, and the warps, blocks and clusters that they form.
#pragma once

#include <utility>

#include "ptx/code.hpp"

namespace ptx {

inline constexpr uint32_t kWarpSize = 32;
inline constexpr uint32_t kBarriers = 16;
/// What memory and lanes hold before anything is written to them.
inline constexpr uint64_t kGarbage = 0xCDCD'CDCD'CDCD'CDCD;

struct Block;
struct Cluster;
struct Warp;

/// Writes one lane's results of an exchange from the offers of the `members`.
using Exchange = void (*)(const Instruction* at, Thread& thread, uint32_t members);

struct Launch {
  const Module::Code& code;
  const Entry& entry;
  Shape shape;
  std::vector<std::byte> parameters;
  Machine& machine;

  /// The regions that were found last.
  std::array<Region, 8> regions{};
  uint32_t regionsFound = 0;
  /// What the driver gives a cooperative launch for its grid-wide barrier.
  alignas(16) std::array<std::byte, 16> workspace{};
  uint64_t clock = 0;
  /// In the current turn a thread slept or used up its slice, so it may be spinning.
  bool threadWasCutShort = false;
};

struct Thread {
  /// A caller's state.
  struct Frame {
    const Instruction* call;
    const Function* function;
    size_t firstSlot;
    uint32_t localEnd;
  };

  template <class T = uint64_t>
  T read(const Instruction* at, size_t operand) const {
    return fromBits<T>(registers[at->slots[operand]] + at->constants[operand]);
  }

  template <class T = uint64_t>
  T read(const Operand& operand) const {
    return fromBits<T>(registers[operand.slot] + operand.constant);
  }

  /// Writes the instruction's result, and returns the one after it.
  template <class T>
  const Instruction* produce(const Instruction* at, T value) {
    registers[at->slots[0]] = toBits(value);
    return at + 1;
  }

  uint32_t laneBit() const { return 1U << lane; }

  /// Starts a frame for a function behind the current one.
  void enter(const Function& callee, const Instruction* call);
  /// Returns to the caller's frame, and gives the instruction that made the call.
  const Instruction* leave();

  [[noreturn]] void fault(Fault::Kind kind, const Instruction* at, const std::string& what) const;

  uint64_t* registers = nullptr;
  /// Where the thread goes on, or the instruction that it waits in.
  const Instruction* position = nullptr;
  Launch* launch = nullptr;
  Block* block = nullptr;
  Warp* warp = nullptr;
  const Function* function = nullptr;
  uint32_t localEnd = 0;
  uint32_t lane = 0;
  Dim3 index{};
  bool carry = false;

  /// What the thread brings to an exchange within its warp.
  uint64_t offer = 0;
  uint32_t partners = 0;
  Exchange finishExchange = nullptr;
  /// The number of the cluster barrier's phase after the one it last arrived in.
  uint64_t clusterArrivals = 0;

  std::vector<uint64_t> slots;
  std::vector<std::byte> local;
  std::vector<Frame> callers;
};

/// Each mask has a bit for each lane.
struct Warp {
  Thread* lanes = nullptr;
  uint32_t live = 0;
  uint32_t ready = 0;
  uint32_t exchanging = 0;
  uint32_t converging = 0;
  uint32_t atBarrier = 0;
  uint32_t atClusterBarrier = 0;
  uint32_t turnsSpentConverging = 0;
};

struct Barrier {
  /// A bit for each warp that waits here.
  uint32_t waiting = 0;
  uint32_t arrivedWarps = 0;
  uint32_t expectedWarps = 0;
  uint32_t voters = 0;
  uint32_t ayes = 0;
};

struct Block {
  Cluster* cluster = nullptr;
  Dim3 index{};
  uint32_t liveWarps = 0;
  std::vector<std::byte> shared;
  std::vector<Thread> threads;
  std::vector<Warp> warps;
  std::array<Barrier, kBarriers> barriers{};
};

struct Cluster {
  std::vector<Block> blocks;
  uint32_t liveThreads = 0;
  /// The cluster barrier's completed phases, and the threads that the current one still lacks.
  uint64_t phases = 0;
  uint32_t absent = 0;
};

template <class Visitor>
void forEachBit(uint32_t mask, Visitor visit) {
  for (; mask != 0; mask &= mask - 1) visit(static_cast<uint32_t>(std::countr_zero(mask)));
}

const Instruction* returnToCaller(const Instruction* at, Thread& thread);

std::string hexadecimal(uint64_t value);
std::string describe(const Dim3& index);

/// The handler that applies a function to the operands after the result.
template <auto function>
const Instruction* pure(const Instruction* at, Thread& thread) {
  return [&]<class Result, class... Inputs>(Result (*)(Inputs...)) {
    return [&]<size_t... index>(std::index_sequence<index...>) {
      return thread.produce(at, function(thread.read<Inputs>(at, index + 1)...));
    }(std::index_sequence_for<Inputs...>());
  }(function);
}

/// The handler for a function template, with the integer that a PTX type stands for.
#define PTX_TYPED(type, function) \
  withInteger(type, []<class T>(T) -> Handler { return pure<function<T>>; })

}  // namespace ptx
