#pragma once

#include "core/object/object.hpp"

namespace urchin {

struct Submission;

/// A driver's own pool of one device's memory, which it hands out and takes back in queue order.
class DriverPool {
 public:
  virtual ~DriverPool() = default;

  virtual Result<void*> allocateOn(Queue& queue, size_t size, Submission& submission) = 0;
  /// Sets `taken` as soon as the driver has accepted the free. The call can still fail after that,
  /// and the caller must then not treat the memory as allocated.
  virtual Status freeOn(Queue& queue, void* memory, bool& taken, Submission& submission) = 0;

  /// The bytes that the pool holds now, and the most that it has held.
  virtual Result<size_t> reserved() = 0;
  virtual Result<size_t> reservedHigh() = 0;
  virtual Status resetReservedHigh() = 0;
  /// Sets how many bytes the pool may keep instead of releasing them.
  virtual Status setThreshold(size_t bytes) = 0;
  virtual Status trim(size_t reservedToKeep) = 0;
};

}  // namespace urchin
