// Describes the chosen product to the user-mode driver.
#pragma once

#include "uapi.hpp"

namespace fake_xe {

/// The alignment of a buffer object, and the size of a page of device memory.
inline constexpr uint32_t kDevicePage = 64 << 10;

/// Returns 0 or a value for errno.
int answerQuery(uapi::DeviceQuery& query, uint64_t usedDeviceBytes);

}  // namespace fake_xe
