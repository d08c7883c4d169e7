// Destroys modules and arrays at a time when that does not block.
#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "cuda/driver.hpp"

namespace urchin::cu {

/// Holds a device's modules and arrays that are no longer used. The driver waits for all work on
/// the GPU before it destroys one, and the last reference can be dropped in any call of the
/// application's. So they are kept until no launch or host task can be running, or until they are
/// too many or too large.
class DeferredDestroyer {
 public:
  /// A module or an array.
  struct Resource {
    CUmodule module = nullptr;
    CUarray array = nullptr;
    size_t bytes = 0;
  };

  explicit DeferredDestroyer(Device& device) : device_(device) {}

  /// Takes ownership, and destroys all resources at once if the device is idle or a limit is
  /// exceeded.
  void add(const Resource& resource) noexcept;
  /// Call it after a wait, when the device may have become idle.
  void destroyIfIdle() noexcept {
    if (hasAny_.load(std::memory_order_relaxed)) [[unlikely]]
      destroyAll(false);
  }

 private:
  void destroy(const Resource& resource) noexcept;
  void destroyAll(bool evenIfBusy) noexcept;

  Device& device_;
  std::mutex mutex_;
  std::vector<Resource> resources_;
  size_t bytes_ = 0;
  std::atomic<bool> hasAny_ = false;
};

}  // namespace urchin::cu
