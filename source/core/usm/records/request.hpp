// What is asked of unified shared memory, and what an allocation costs in the driver.
#pragma once

#include <ur_api.h>

#include <compare>
#include <cstddef>

namespace urchin {

class Device;

/// Two pieces of memory of the same kind and size are interchangeable.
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
  /// Zero asks for the driver's default alignment.
  size_t alignment = 0;
};

/// How much memory a driver really spends on an allocation.
struct AllocationCost {
  size_t of(size_t size) const { return size + (-size & (granule - 1)) + overhead; }

  /// The power of two to which the driver rounds a size up.
  size_t granule = 1;
  /// The size of the driver's own records for one allocation.
  size_t overhead = 0;
  /// Whether several blocks may share one allocation.
  bool canBeShared = false;
};

}  // namespace urchin
