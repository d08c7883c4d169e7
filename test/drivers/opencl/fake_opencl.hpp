#pragma once

#include <cstdint>

/// Makes every later call of the named OpenCL function fail with `code`, or work again if that is
/// zero. False if the double has no such function.
extern "C" [[gnu::visibility("default")]] bool fakeOpenClFail(const char* function, int32_t code);

namespace fake {

inline constexpr const char* kOpenClPlatformName = "Fake OpenCL";
inline constexpr uint64_t kLargestOpenClBuffer = 1 << 20;
inline constexpr uint64_t kOpenClMemory = 4 * kLargestOpenClBuffer;

}  // namespace fake
