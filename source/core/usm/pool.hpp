#pragma once

#include <array>
#include <map>

#include "core/usm/slab.hpp"

namespace urchin {

/// Blocks kept for reuse. The context's `Usm` moves them, and its lock guards all that changes
/// here.
class Pool final : public Object<Pool, ur_usm_pool_handle_t> {
 public:
  /// What every driver honours, and what every block of a pool has.
  static constexpr size_t kAlignment = 128;

  struct Limits {
    size_t largestKept = SIZE_MAX;
    size_t smallestSlab = 0;
    size_t mostReserved = SIZE_MAX;
    size_t mostIdle = 0;
    /// A limit that the application gave counts reserved bytes. Our own limit counts what they
    /// cost.
    bool isThreshold = false;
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
  bool isOrdinary() const { return idleOnDevice_ != nullptr; }
  Bin& binFor(const BinKey& key);
  Block* takeIdle(Bin& bin, size_t atLeast);
  void putIdle(Block& block);
  /// Counts one more busy block in a slab.
  void occupy(Slab& slab);
  void unlistIdle(Slab& slab);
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
  /// For the pool behind ordinary allocations: what idle slabs cost in all those on its device.
  std::atomic<size_t>* idleOnDevice_ = nullptr;

  /// Serves device memory in queue order, where the driver has pools.
  std::shared_ptr<DriverPool> driver_;
  bool askedForDriver_ = false;

  std::map<BinKey, Bin> bins_;
  /// By a hash of the size, the bin that was last asked for.
  std::array<std::pair<const BinKey, Bin>*, 64> recentBins_{};
  IntrusiveList<Slab> idleSlabs_;
  Gaps gaps_;
  size_t idleBytes_ = 0;
  size_t idleCost_ = 0;
  size_t deferredBlocks_ = 0;
  size_t used_ = 0;
  size_t usedHigh_ = 0;
  size_t reserved_ = 0;
  size_t reservedHigh_ = 0;
};

}  // namespace urchin
