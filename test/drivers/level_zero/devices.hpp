// The GPUs that the driver pretends to have, and their clock.
#pragma once

#include <vector>

#include "call.hpp"

namespace ze_driver {

constexpr uint64_t kMaxAllocation = uint64_t{1} << 30;
constexpr uint32_t kMaxGroupSize = 1024;
constexpr uint32_t kMaxArgumentBytes = 2048;
constexpr uint32_t kMaxImageSide = 16384;
constexpr uint32_t kMaxImageDepth = 2048;

struct Device {
  void* firstWord = nullptr;  ///< A loader may look here for a table.
  uint32_t card = 0;
  uint32_t tile = 0;
  Device* root = nullptr;
  std::vector<Device*> tiles;
  uint64_t memory = uint64_t{4} << 30;
  uint64_t memoryUsed = 0;

  ze_device_handle_t handle() { return reinterpret_cast<ze_device_handle_t>(this); }
  bool reaches(const Device& other) const { return card == other.card || !settings().noPeers; }
};

/// For the functions of extensions, which get what the caller has. A loader may have wrapped it.
void requireOwnDriver(ze_driver_handle_t handle);
Device& deviceOf(ze_device_handle_t handle);

struct QueueGroup {
  bool computes;
  size_t maxFillPattern;
  uint32_t queues;
};

/// Every device has the same groups.
QueueGroup queueGroup(uint32_t ordinal);
uint32_t maxLocalMemory();
/// What a mutable list can change in a launch.
ze_mutable_command_exp_flags_t mutableParts();

uint64_t deviceTicks();
uint64_t globalTimestamp(uint64_t ticks);
uint64_t kernelTimestamp(uint64_t ticks);
void advanceClock(uint64_t nanoseconds);

}  // namespace ze_driver
