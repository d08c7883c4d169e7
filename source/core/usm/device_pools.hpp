#pragma once

#include <map>

#include "core/usm/pool.hpp"

namespace urchin::usm {

/// The pools that a context uses on each device when an allocation names none.
class DevicePools {
 public:
  struct OfDevice {
    /// For synchronous allocations. The application never sees it.
    Ref<Pool> syncPool;
    /// For queue-ordered allocations, unless `chosenAsyncPool` is set.
    Ref<Pool> defaultAsyncPool;
    /// The pool that the application has made current, or null.
    Pool* chosenAsyncPool = nullptr;
  };

  /// Makes the device's pools on first use.
  OfDevice& of(Context& context, Device& device) {
    return recent_ && recent_->first == &device ? recent_->second : findOrMake(context, device);
  }

  /// For a pool that is being destroyed: the devices that had chosen it return to their default.
  void unchoose(const Pool& pool);

  template <class Visit>
  void forEachSyncPool(Visit visit) {
    for (auto& [device, pools] : byDevice_) {
      if (pools.syncPool) visit(*pools.syncPool);
    }
  }

 private:
  OfDevice& findOrMake(Context& context, Device& device);

  std::map<const Device*, OfDevice> byDevice_;
  std::pair<const Device* const, OfDevice>* recent_ = nullptr;
};

}  // namespace urchin::usm
