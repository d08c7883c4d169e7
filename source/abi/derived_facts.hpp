// Answers to device queries of later releases, computed from older queries. The `derived` entries
// of a release's profile name these functions.
#pragma once

#include <optional>

#include "core/backend.hpp"

namespace urchin::abi {

/// Answers a query whose type in the profile is `T`. An empty `std::optional` is "unsupported".
template <class T, class Value>
Status answerDerived(const Reply<ur_device_info_t>& reply, const Value& value) {
  if constexpr (std::is_same_v<Value, std::optional<T>>) {
    return value ? answerDerived<T>(reply, *value) : reply.unsupported();
  } else {
    static_assert(kIsAnswerOfType<T, Value>,
                  "a `derived` in scripts/spec/profiles must give its query's `type`");
    return reply.withBytes(&value, sizeof value);
  }
}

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
