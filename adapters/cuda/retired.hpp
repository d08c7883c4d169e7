#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "cuda/driver.hpp"

namespace urchin::cu {

/// Modules and arrays that nothing uses any more. The driver waits for all work on the GPU before
/// it destroys one, which could be in any call of the application's. So they stay until no launch
/// may be running, or until there are too many.
class Retired {
 public:
  struct Thing {
    CUmodule module = nullptr;
    CUarray array = nullptr;
    size_t bytes = 0;
  };

  explicit Retired(Device& device) : device_(device) {}

  void add(const Thing& thing) noexcept;
  /// After a wait.
  void collect() noexcept {
    if (hasAny_.load(std::memory_order_relaxed)) [[unlikely]]
      destroyAll(false);
  }

 private:
  void destroy(const Thing& thing) noexcept;
  void destroyAll(bool evenIfBusy) noexcept;

  Device& device_;
  std::mutex mutex_;
  std::vector<Thing> things_;
  size_t bytes_ = 0;
  std::atomic<bool> hasAny_ = false;
};

}  // namespace urchin::cu
