#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <map>

#include "core/usm/records/slab.hpp"

namespace urchin::usm {

/// A count of bytes, and the highest value that it has had.
struct Gauge {
  void add(size_t bytes) { peak = std::max(peak, now += bytes); }
  void updatePeak() { add(0); }
  /// The peak never goes below the present count.
  void resetPeak(size_t bytes) { peak = std::max(bytes, now); }

  size_t now = 0;
  size_t peak = 0;
};

/// The records of one pool: its limits, its counts, and the unused blocks that it keeps for reuse.
/// The `AddressBook` owns the blocks and slabs, and `Pool` is the handle around this class.
class BlockPool {
 public:
  /// The alignment that every driver honours, and the least that any block of a pool has.
  static constexpr size_t kAlignment = 128;

  struct Limits {
    /// A larger block is not kept when it is freed.
    size_t largestKept = SIZE_MAX;
    size_t smallestSlab = 0;
    /// The pool's maximum size.
    size_t mostReserved = SIZE_MAX;
    size_t mostIdle = 0;
    /// True if the application chose `mostIdle`, which then limits the sizes of the idle slabs. Our
    /// default limits their `Slab::cost`.
    bool idleLimitCountsBytes = false;
  };

  explicit BlockPool(Limits limits) : limits_(limits) {}
  BlockPool(const BlockPool&) = delete;

  const Limits& limits() const { return limits_; }
  void setIdleLimit(size_t bytes);

  /// Makes this a sync pool: one that serves the synchronous allocations that name no pool. All
  /// such pools on a device share one idle limit, and `idleCostOnDevice` is their common count.
  void makeSyncPool(std::atomic<size_t>& idleCostOnDevice) {
    idleCostOnDevice_ = &idleCostOnDevice;
  }
  bool isSyncPool() const { return idleCostOnDevice_ != nullptr; }

  /// Confines the pool to memory that the application gives it, so that it never grows.
  void confineToApplicationMemory();
  bool isInApplicationMemory() const { return isInApplicationMemory_; }
  bool isBounded() const { return isInApplicationMemory_ || limits_.mostReserved != SIZE_MAX; }
  /// The most bytes that the pool can ever hold.
  size_t capacity() const { return isInApplicationMemory_ ? reserved.now : limits_.mostReserved; }

  /// Rounds a size up to one of eight steps in each doubling, which wastes at most an eighth.
  static size_t sizeClass(size_t size) {
    return roundUp(size, std::max(kAlignment, std::bit_floor(size) / 8));
  }

  struct BinKey {
    size_t sizeClass;
    size_t alignment;
    UsmKind kind;

    auto operator<=>(const BinKey&) const = default;
  };
  /// Makes the bin if it is new. A bin lives as long as its pool.
  Bin& binFor(const BinKey& key) {
    // A size class is determined by its leading bit and the three bits after that.
    const size_t width = 64 - std::countl_zero(key.sizeClass | kAlignment);
    auto*& recent = recentBins_[(8 * width + (key.sizeClass >> (width - 4))) % recentBins_.size()];
    if (!recent || recent->first != key) [[unlikely]]
      recent = &*bins_.try_emplace(key).first;
    return recent->second;
  }

  /// Makes the bin's most recently freed block busy, if it has at least `size` bytes.
  Block* takeIdle(Bin& bin, size_t size) {
    Block* block = bin.idle.newest();
    if (!block || block->size < size) return nullptr;
    bin.idle.remove(*block);
    block->state = Block::State::Busy;
    countBusyBlock(*block->slab);
    return block;
  }
  /// Makes a busy block idle, and its slab too if that was the last busy block.
  void putIdle(Block& block) {
    Slab& slab = *block.slab;
    slab.bin->idle.add(block);
    block.state = Block::State::Idle;
    if (--slab.busyBlocks != 0) return;
    idleSlabs_.add(slab);
    slab.state = Slab::State::Idle;
    idleBytes_ += slab.size;
    idleCost_ += slab.cost;
    if (idleCostOnDevice_) *idleCostOnDevice_ += slab.cost;
  }
  /// Counts one more busy block in a slab, which is then no longer idle.
  void countBusyBlock(Slab& slab) {
    if (slab.busyBlocks++ == 0 && slab.state == Slab::State::Idle) removeIdleSlab(slab);
  }
  void removeIdleSlab(Slab& slab) {
    idleSlabs_.remove(slab);
    slab.state = Slab::State::InUse;
    idleBytes_ -= slab.size;
    idleCost_ -= slab.cost;
    if (idleCostOnDevice_) *idleCostOnDevice_ -= slab.cost;
  }
  Slab* oldestIdleSlab() const { return idleSlabs_.oldest(); }
  /// Whether the idle limit is exceeded and this pool has an idle slab to give up.
  bool hasTooMuchIdle() const {
    const size_t idle = idleCostOnDevice_              ? idleCostOnDevice_->load()
                        : limits_.idleLimitCountsBytes ? idleBytes_
                                                       : idleCost_;
    return idle > limits_.mostIdle && !idleSlabs_.empty();
  }

  bool hasGaps() const { return !gaps_.empty(); }
  /// The smallest gap that has room for `size` bytes at that alignment, or null.
  Block* findGap(const UsmKind& kind, size_t size, size_t alignment) const;
  /// These two move the block's `gapNode` into the index and back, so neither allocates. A gap's
  /// size must not change while it is in the index.
  void addGap(Block& block);
  void removeGap(Block& gap);

  /// The sizes that the application asked for, over the live blocks.
  Gauge used;
  /// The sizes of the slabs, except for those from a driver's pool.
  Gauge reserved;
  /// How many of the pool's blocks are in `DeferredFrees`, not counting postponed ones.
  size_t deferredBlocks = 0;

 private:
  Limits limits_;
  bool isInApplicationMemory_ = false;
  std::atomic<size_t>* idleCostOnDevice_ = nullptr;

  std::map<BinKey, Bin> bins_;
  /// A cache in front of `bins_`, indexed by a hash of the size class.
  std::array<std::pair<const BinKey, Bin>*, 64> recentBins_{};
  IntrusiveList<Slab> idleSlabs_;
  size_t idleBytes_ = 0;
  size_t idleCost_ = 0;
  Gaps gaps_;
};

}  // namespace urchin::usm
