#pragma once

#include <memory>

#include "core/object/object.hpp"
#include "core/usm/driver_pool.hpp"
#include "core/usm/records/block_pool.hpp"

namespace urchin {

/// The object behind a pool's handle. Its records are in the base `BlockPool`, and the lock of the
/// context's `usm::State` guards all that changes in both.
class Pool final : public Object<Pool, ur_usm_pool_handle_t>, public usm::BlockPool {
 public:
  /// `heldContext` is the context that the pool keeps alive. It is null for a pool that the context
  /// owns, since the two would otherwise hold each other.
  Pool(Context& context, Context* heldContext, Device* device, Limits limits);
  ~Pool();

  /// For `urUSMPoolCreate`.
  static Status create(Context& context, const ur_usm_pool_desc_t& desc, Ref<Pool>& pool);
  /// For `urUSMPoolCreateExp`.
  static Status createFor(Context& context, Device& device, const ur_usm_pool_desc_t& desc,
                          Ref<Pool>& pool);

  /// If the context owns the pool, each of the application's references holds the context.
  Status retain();
  Status release();

  Context& context() const { return context_; }
  /// Null for a pool that serves any device.
  Device* device() const { return device_.get(); }
  /// Whether each allocation is filled with zeros.
  bool zeroes() const { return zeroes_; }

  /// Fails if the pool belongs to another context, or is for another device.
  Status require(Context& context, const Device* device) const;

  Status query(ur_usm_pool_info_t name, const Reply<ur_usm_pool_info_t>& reply);
  Status set(ur_usm_pool_info_t name, const void* value, size_t size);
  Status trim(size_t reservedToKeep);

  // The caller holds the lock for these three.

  /// The driver's pool that serves this pool's queue-ordered device memory, or null.
  const std::shared_ptr<DriverPool>& driverPool() const { return driverPool_; }
  bool hasAskedForDriverPool() const { return hasAskedForDriverPool_; }
  /// `opened` is null if the driver has no pools. Only the first call counts.
  void adoptDriverPool(const std::shared_ptr<DriverPool>& opened);

 private:
  static Status build(Context& context, Device* device, Limits limits,
                      const ur_usm_pool_desc_t& desc, Ref<Pool>& pool);
  /// Takes the lock.
  std::shared_ptr<DriverPool> copyDriverPool();

  Context& context_;
  Ref<Context> heldContext_;
  Ref<Device> device_;
  /// The release threshold as the application gave it, or zero.
  size_t threshold_ = 0;
  bool zeroes_ = false;
  bool hasAskedForDriverPool_ = false;
  std::shared_ptr<DriverPool> driverPool_;
};

}  // namespace urchin
