// Answers to device queries of later releases, computed from older queries. The `derived` entries
// of a release's profile name these functions.
#pragma once

#include "core/backend.hpp"

namespace urchin::abi {

inline bool isIntegratedGpu(const Device& device) {
  return device.get<UR_DEVICE_INFO_TYPE>() == UR_DEVICE_TYPE_GPU &&
         device.get<UR_DEVICE_INFO_HOST_UNIFIED_MEMORY>();
}

/// The most work-groups in one launch, saturated at SIZE_MAX.
inline size_t mostGroups(const Device& device) {
  size_t product = 1;
  for (const size_t side : device.get<UR_DEVICE_INFO_MAX_WORK_GROUPS_3D>()) {
    if (__builtin_mul_overflow(product, side, &product)) return SIZE_MAX;
  }
  return product;
}

}  // namespace urchin::abi
