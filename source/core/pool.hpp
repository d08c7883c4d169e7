#pragma once

#include <array>
#include <map>

#include "core/driver_pool.hpp"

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

/// One allocation of the driver's. Usually it is one block, so that the driver knows the
/// application's pointer as an allocation too.
struct Slab {
  UsmKind kind;
  Ref<Device> device;
  /// What to give back to the driver. Null if the memory is the application's.
  void* native = nullptr;
  uintptr_t start = 0;
  size_t size = 0;
  size_t carved = 0;
  /// Its blocks, and the pool that is carving it.
  size_t users = 0;
  Pool* pool = nullptr;
  /// It has lost a block, so the others are not kept for reuse.
  bool draining = false;
  /// The driver's pool that it came from, which counts it as reserved.
  std::shared_ptr<DriverPool> source;
  /// What it is filed under: `native` as it first was.
  const void* key = nullptr;
};

class Bin;

struct Block {
  Slab* slab;
  uintptr_t start;
  size_t size;
  /// What the application asked for. Zero while it does not have the block.
  size_t used = 0;
  /// Where it waits for reuse. Null if it goes back to the driver when freed.
  Bin* bin = nullptr;
  /// Zero unless it is in that bin.
  uint64_t idleSince = 0;
  Block* older = nullptr;
  Block* newer = nullptr;
};

/// Idle blocks that are alike. They carry the links, so that a free needs no memory.
class Bin {
 public:
  Block* oldest() const { return oldest_; }
  Block* newest() const { return newest_; }

  void add(Block& block) {
    block.older = newest_;
    block.newer = nullptr;
    (newest_ ? newest_->newer : oldest_) = &block;
    newest_ = &block;
  }
  void remove(Block& block) {
    (block.older ? block.older->newer : oldest_) = block.newer;
    (block.newer ? block.newer->older : newest_) = block.older;
  }

 private:
  Block* oldest_ = nullptr;
  Block* newest_ = nullptr;
};

/// Blocks kept for reuse. The context's `Usm` moves them, and its lock guards all that changes
/// here.
class Pool final : public Object<Pool, ur_usm_pool_handle_t> {
 public:
  /// What every driver honours, and what every block has.
  static constexpr size_t kAlignment = 128;

  struct Limits {
    size_t largestKept = SIZE_MAX;
    size_t smallestSlab = 0;
    size_t mostReserved = SIZE_MAX;
    size_t mostIdle = 0;
  };

  /// `holder` is null for a pool that the context owns.
  Pool(Context& context, Context* holder, Device* device, Limits limits);
  ~Pool();

  static Status create(Context& context, const ur_usm_pool_desc_t& desc, Ref<Pool>& pool);
  static Status createFor(Context& context, Device& device, const ur_usm_pool_desc_t& desc,
                          Ref<Pool>& pool);

  /// A reference to a pool that the context owns keeps the context.
  Status retain();
  Status release();

  Context& context() const { return context_; }
  bool zeroes() const { return zeroes_; }

  /// Fails unless the pool is of this context, and for this device if it is for one.
  Status require(Context& context, const Device* device) const;

  Status query(ur_usm_pool_info_t name, const Reply<ur_usm_pool_info_t>& reply);
  Status set(ur_usm_pool_info_t name, const void* value, size_t size);
  Status trim(size_t reservedToKeep);

 private:
  friend class Usm;

  struct BinKey {
    size_t size;
    size_t alignment;
    UsmKind kind;

    auto operator<=>(const BinKey&) const = default;
  };

  static Status build(Context& context, Device* device, Limits limits,
                      const ur_usm_pool_desc_t& desc, Ref<Pool>& pool);
  static size_t sizeClass(size_t size);

  std::shared_ptr<DriverPool> driver();
  bool isBounded() const { return fixed_ || limits_.mostReserved != SIZE_MAX; }
  Bin& binFor(const BinKey& key);
  Block* takeIdle(Bin& bin, size_t atLeast);
  Block* take(Block& idle);
  void putIdle(Block& block);
  Block* takeOldest();
  bool hasTooMuchIdle() const;
  void addUsed(size_t bytes);
  void addReserved(size_t bytes);

  Context& context_;
  Ref<Context> holder_;
  Ref<Device> device_;
  Limits limits_;
  size_t threshold_ = 0;
  bool zeroes_ = false;
  /// For a pool in the application's own memory.
  bool fixed_ = false;
  /// For the pool behind ordinary allocations: the idle bytes of all those on its device.
  std::atomic<size_t>* idleOnDevice_ = nullptr;

  /// Serves device memory in queue order, where the driver has pools.
  std::shared_ptr<DriverPool> driver_;
  bool askedForDriver_ = false;

  std::map<BinKey, Bin> bins_;
  /// By a hash of the size, the bin that was last asked for.
  std::array<std::pair<const BinKey, Bin>*, 64> recentBins_{};
  std::map<UsmKind, Slab*> carving_;
  uint64_t clock_ = 0;
  size_t idle_ = 0;
  size_t used_ = 0;
  size_t usedHigh_ = 0;
  size_t reserved_ = 0;
  size_t reservedHigh_ = 0;
};

}  // namespace urchin
