// The two units of unified shared memory: a slab is one allocation of the driver's, and a block is
// the part of a slab that one allocation call returns.
//
// The classes in this folder only keep records. They take no lock, call no driver and do not know
// the adapter's classes, so that each can be tested alone. `usm::State` locks and combines them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <tuple>

#include "base/intrusive_list.hpp"
#include "core/queue/pending_work.hpp"
#include "core/usm/records/request.hpp"

namespace urchin {
class DriverPool;
}

namespace urchin::usm {

class BlockPool;
struct Bin;
struct Block;

/// Defined outside this folder, where the adapter's `Device` is known.
struct DropDevice {
  void operator()(Device* device) const noexcept;
};
/// Keeps a device alive like `Ref<Device>`, but can be destroyed where `Device` is incomplete.
using DeviceHold = std::unique_ptr<Device, DropDevice>;

/// One allocation of the driver's, or a range of the application's memory that a pool was placed
/// in. It holds one block, unless `isShared` or `isSplit`.
struct Slab {
  enum class State : uint8_t {
    InUse,
    /// All its blocks are idle, and it is in its pool's list of idle slabs.
    Idle,
    /// It has no block and no pool, and waits to be freed in the driver.
    Retired,
  };

  /// Whether the application's pointer is the very pointer that the driver returned.
  bool isOneBlock() const { return !isShared && !isSplit && start == key; }

  UsmKind kind;
  /// A hold on `kind.device`. It may be null for a root device, which is never destroyed.
  DeviceHold device;
  size_t size = 0;
  /// Null if the slab never had a pool, or has outlived it.
  BlockPool* pool = nullptr;
  /// Set if the slab came from a driver's pool, which then counts it as reserved in our place.
  std::shared_ptr<DriverPool> driverPool;

  /// The pointer to free in the driver, or null if there is nothing to free.
  void* native = nullptr;
  /// The size that the driver was asked for, with any padding for alignment.
  size_t nativeSize = 0;
  /// The driver's id, which tells this allocation from a later one at the same address, or zero.
  uint64_t nativeId = 0;
  /// The slab's key in the address book: the value that `native` had when the slab was inserted.
  uintptr_t key = 0;
  /// The first usable address, which is `native` rounded up to the alignment.
  uintptr_t start = 0;
  /// What the slab counts against the idle limit: its size, the driver's overhead and our records.
  size_t cost = 0;
  /// How many bytes from `start` have been cut into blocks.
  size_t carved = 0;
  /// The least room before each block, so that no pointer is both the start of one block and the
  /// end of another.
  size_t spacing = 0;
  /// The number of its blocks in the state `Busy`.
  size_t busyBlocks = 0;
  /// Where its freed blocks wait for reuse. Null if they are not kept.
  Bin* bin = nullptr;
  State state = State::InUse;
  /// Whether it has room for several blocks of one size class.
  bool isShared = false;
  /// Whether its blocks have any sizes, so that a freed one merges with the gaps beside it.
  bool isSplit = false;
  /// Whether it is memory that the application gave to a pool. Such a slab is always split.
  bool isApplicationMemory = false;
  Slab* older = nullptr;
  Slab* newer = nullptr;
};

/// The unused parts of a pool's split slabs, by kind, size and address.
using Gaps = std::map<std::tuple<UsmKind, size_t, uintptr_t>, Block*>;

struct Block {
  enum class State : uint8_t {
    /// The application has the block, or has freed it while commands may still touch it.
    Busy,
    /// It waits in its slab's bin for a request of its size class.
    Idle,
    /// It is unused room in a split slab.
    Gap,
  };

  /// Whether the application has the block: it is allocated and not yet freed.
  bool isLive() const { return liveSize != 0; }

  Slab* slab = nullptr;
  uintptr_t start = 0;
  size_t size = 0;
  /// The size that the application asked for, or zero while the application lacks the block.
  size_t liveSize = 0;
  Epoch allocatedAt = kNoEpoch;
  State state = State::Busy;
  /// Whether the driver has advice about the block, which its next owner must not inherit.
  bool hasAdvice = false;
  Block* older = nullptr;
  Block* newer = nullptr;
  /// Set if the block was allocated again before its queue-ordered free had finished: the fence of
  /// that free, and the id of its queue.
  std::shared_ptr<Fence> earlierFree;
  uint64_t earlierFreeQueue = 0;
  /// In a split slab, the block's future node in `Gaps`, so that freeing it allocates nothing.
  Gaps::node_type gapNode;
};

/// A pool's idle blocks of one kind, size class and alignment.
struct Bin {
  IntrusiveList<Block> idle;
  /// A shared slab that may have room for more blocks.
  Slab* openSlab = nullptr;
};

/// The bytes to add to a size or an address to reach a multiple of a power of two.
inline size_t paddingFor(size_t number, size_t powerOfTwo) { return -number & (powerOfTwo - 1); }

/// A size that is too large to round stays as it is, for the driver to refuse.
inline size_t roundUp(size_t size, size_t powerOfTwo) {
  return std::max(size, size + paddingFor(size, powerOfTwo));
}

}  // namespace urchin::usm
