// A random program for several threads, and what it must read. Nothing here calls the runtime.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace load {

using Index = uint32_t;
inline constexpr Index kNone = ~Index{0};
inline constexpr Index kThreads = 3;
inline constexpr uint32_t kMostWords = 1024;  // Of an array.

enum class Storage { Buffer, Device, Host, Shared };

struct Array {
  Storage storage;
  Index device;
  uint32_t words;
};

struct Lane {
  Index device;
  bool inOrder;
};

enum class Action {
  Allocate,
  AllocateInOrder,
  Free,  // Without waiting first. A buffer is released instead, by whichever step is last.
  FreeInOrder,
  Write,
  Read,
  Copy,
  Fill,
  Map,  // Reads through a mapping, and then writes through it.
  AddKernel,
  SlowKernel,
  CopyKernel,
  Marker,
  Barrier,
  Flush,
  Finish,
  Wait,
};

struct Step {
  Action action;
  Index thread = 0;
  Index lane = kNone;
  Index to = kNone;
  Index from = kNone;
  uint32_t toOffset = 0;  // In words, as are the next two.
  uint32_t fromOffset = 0;
  uint32_t count = 0;
  uint32_t value = 0;
  bool blocking = false;
  bool signals = false;
  // Steps whose calls must have returned before this one's is made.
  std::vector<Index> after;
  // The wait list. It leaves out whatever else guarantees the order.
  std::vector<Index> waits;
  // The reads that are first known to be complete when this call returns.
  std::vector<Index> proves;
  std::vector<uint32_t> written;
  std::vector<uint32_t> expected;
};

struct Abilities {
  Index devices;
  std::vector<Storage> storages;
  bool outOfOrder;
  bool orderedAllocation;
};

// Any run that keeps to `after` and `waits` reads what a run of one step at a time does.
struct Plan {
  std::vector<Array> arrays;
  std::vector<Lane> lanes;  // One for each queue that ever exists.
  std::vector<Step> steps;
};

Plan makePlan(uint32_t seed, const Abilities& abilities);
std::string describe(const Plan& plan, Index step);

}  // namespace load
