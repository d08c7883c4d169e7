// The records of unified memory: the driver's allocations, and the blocks that they are cut into.
#pragma once

#include <map>
#include <tuple>

#include "base/intrusive_list.hpp"
#include "core/queue/pending_work.hpp"
#include "core/usm/driver_pool.hpp"

namespace urchin {

/// What makes two pieces of memory interchangeable, their sizes apart.
struct UsmKind {
  ur_usm_type_t type;
  /// Null for host memory.
  Device* device;
  ur_usm_host_mem_flags_t hostFlags = 0;
  ur_usm_device_mem_flags_t deviceFlags = 0;

  auto operator<=>(const UsmKind&) const = default;
};

struct UsmRequest {
  UsmKind kind;
  size_t size;
  /// Zero for the driver's own.
  size_t alignment = 0;
};

/// What an allocation really takes from a driver.
struct AllocationCost {
  size_t of(size_t size) const { return size + (-size & (granule - 1)) + overhead; }

  /// The power of two to which the driver rounds a size up.
  size_t granule = 1;
  /// The driver's own records.
  size_t overhead = 0;
  /// Whether several blocks may share one allocation.
  bool canBeShared = false;
};

struct Bin;
struct Block;

/// One allocation of the driver's, or the application's memory that a pool was placed in. Unless
/// it is split, it holds one block, or several small ones of one size.
struct Slab {
  enum class State : uint8_t {
    InUse,
    /// All its blocks are idle, and it is in its pool's list of such slabs.
    Idle,
    /// It has no block and no pool, and is about to go back to the driver.
    Retired,
  };

  /// Whether the driver knows the application's pointer as an allocation of its own.
  bool isOneBlock() const { return !isShared && !isSplit && start == key; }

  UsmKind kind;
  Ref<Device> device;
  size_t size = 0;
  Pool* pool = nullptr;
  /// The driver's pool that it came from, which counts it as reserved.
  std::shared_ptr<DriverPool> source;

  /// What to give back to the driver, or null, and the size that the driver was asked for.
  void* native = nullptr;
  size_t nativeSize = 0;
  /// What tells it from a later allocation at the same address, or zero.
  uint64_t nativeId = 0;
  /// What it is filed under: `native` as it first was.
  uintptr_t key = 0;
  uintptr_t start = 0;
  /// With the driver's overhead and our own records.
  size_t cost = 0;
  /// How much of it has been made into blocks.
  size_t carved = 0;
  /// The least room before each block, so that no pointer is both the start of one and the end of
  /// another.
  size_t spacing = 0;
  /// Its blocks that the application has, or that commands may still touch.
  size_t busyBlocks = 0;
  /// Where its freed blocks wait for reuse. Null if they are not kept.
  Bin* bin = nullptr;
  State state = State::InUse;
  bool isShared = false;
  /// Its blocks have any sizes, and a freed one merges with the gaps beside it.
  bool isSplit = false;
  bool isTheApplications = false;
  Slab* older = nullptr;
  Slab* newer = nullptr;
};

/// The unused parts of a pool's split slabs, by kind, size and address.
using Gaps = std::map<std::tuple<UsmKind, size_t, uintptr_t>, Block*>;

struct Block {
  enum class State : uint8_t { Busy, Idle, Gap };

  Slab* slab = nullptr;
  uintptr_t start = 0;
  size_t size = 0;
  /// What the application asked for. Zero while it does not have the block.
  size_t used = 0;
  Epoch allocated = kNever;
  State state = State::Busy;
  /// Whether the driver has advice about it, which its next owner must not inherit.
  bool hasAdvice = false;
  Block* older = nullptr;
  Block* newer = nullptr;
  /// For a block that was taken while its queue-ordered free was pending: that free and its queue.
  std::shared_ptr<Fence> earlierUse;
  uint64_t earlierQueue = 0;
  /// In a split slab, the entry that it will have as a gap, so that a free needs no memory.
  Gaps::node_type gapEntry;
};

/// A pool's idle blocks that are alike.
struct Bin {
  IntrusiveList<Block> idle;
  /// A shared slab that may have room for more.
  Slab* open = nullptr;
};

}  // namespace urchin
