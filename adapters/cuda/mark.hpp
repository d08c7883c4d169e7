#pragma once

#include <array>
#include <memory>

#include "core/spin_lock.hpp"
#include "cuda/driver.hpp"

namespace urchin::cu {

/// A device's events that nothing uses now.
class EventPool {
 public:
  /// Null if it is empty.
  CUevent take();
  /// False if it is full.
  bool put(CUevent event);

 private:
  SpinLock lock_;
  std::array<CUevent, 1024> idle_{};
  size_t count_ = 0;
};

}  // namespace urchin::cu

namespace urchin {

class Mark {
 public:
  /// `pool` is null for the application's event.
  Mark(Device& device, cu::EventPool* pool, CUevent native = nullptr)
      : device_(device), pool_(pool), native_(native) {}
  Mark(const Mark&) = delete;
  ~Mark();

  /// The device is current.
  static Result<std::shared_ptr<Mark>> record(Device& device, CUstream stream, bool timed);

  CUevent native() const { return native_; }
  Result<bool> isReached() const;
  Result<bool> poll() const;
  Status wait() const;

 private:
  Device& device_;
  cu::EventPool* pool_;
  CUevent native_;
};

}  // namespace urchin
