#pragma once

#include "core/object/object.hpp"

namespace urchin {

struct Submission;

/// A driver's own pool of one device's memory, which it hands out and takes back in queue order.
class DriverPool {
 public:
  virtual ~DriverPool() = default;

  virtual Result<void*> allocateOn(Queue& queue, size_t size, Submission& submission) = 0;
  /// Sets `taken` once the driver was given the memory, since the command can still fail after
  /// that.
  virtual Status freeOn(Queue& queue, void* memory, bool& taken, Submission& submission) = 0;

  virtual Result<size_t> reserved() = 0;
  virtual Result<size_t> reservedHigh() = 0;
  virtual Status resetReservedHigh() = 0;
  virtual Status setThreshold(size_t bytes) = 0;
  virtual Status trim(size_t reservedToKeep) = 0;
};

}  // namespace urchin
