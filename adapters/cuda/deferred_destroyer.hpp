#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "cuda/driver.hpp"

namespace urchin::cu {

/// Modules and arrays that nothing uses any more. The driver waits for all work on the GPU before
/// it destroys one, which could be in any call of the application's. So they stay until no launch
/// may be running, or until there are too many.
class DeferredDestroyer {
 public:
  struct Resource {
    CUmodule module = nullptr;
    CUarray array = nullptr;
    size_t bytes = 0;
  };

  explicit DeferredDestroyer(Device& device) : device_(device) {}

  void add(const Resource& resource) noexcept;
  /// After a wait.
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
