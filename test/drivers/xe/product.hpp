// The GPUs that the stand-in can be.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string_view>

#include "settings.hpp"

namespace fake_xe {

/// The counts are those of one tile.
struct Product {
  std::string_view name;
  uint32_t pciId, revision;
  /// Zero on products that the driver knows by their PCI id alone.
  struct {
    uint16_t architecture, release, revision;
  } graphics;
  uint16_t tiles;
  uint32_t slices, subslices, unitsPerSubslice;
  uint16_t renderEngines, computeEngines, copyEngines;
  uint32_t clockHertz, addressBits;
  uint64_t deviceGibibytes;
  bool recoversFromPageFaults;

  constexpr bool isXe2() const { return graphics.architecture >= 20; }
  constexpr bool isDiscrete() const { return deviceGibibytes != 0; }
};

inline constexpr Product kProducts[] = {
    {"dg2", 0x56a0, 8, {}, 1, 8, 32, 16, 1, 1, 1, 19'200'000, 48, 16, false},
    {"pvc", 0x0bda, 0x2f, {}, 1, 4, 56, 8, 0, 4, 9, 12'500'000, 57, 48, true},
    {"pvc2", 0x0bd5, 0x2f, {}, 2, 4, 64, 8, 0, 4, 9, 12'500'000, 57, 64, true},
    {"bmg", 0xe20b, 0, {20, 1, 0}, 1, 5, 20, 8, 1, 1, 1, 19'200'000, 48, 12, true},
    {"mtl", 0x7d55, 8, {12, 71, 4}, 1, 2, 8, 16, 1, 1, 1, 19'200'000, 48, 0, false},
    {"lnl", 0x64a0, 4, {20, 4, 4}, 1, 2, 8, 8, 1, 1, 1, 19'200'000, 48, 0, true},
};

inline const Product& productNamed(const char* name) {
  for (const Product& each : kProducts)
    if (each.name == name) return each;
  std::fprintf(stderr, "fake_xe: FAKE_XE=%s names no GPU that it knows\n", name);
  std::abort();
}

inline const Product& product() {
  static const Product& chosen = productNamed(settings().product);
  return chosen;
}

inline constexpr uint64_t kNanosecondsPerSecond = 1'000'000'000;

inline uint64_t hostNanoseconds() {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC_RAW, &time);
  return time.tv_sec * kNanosecondsPerSecond + time.tv_nsec;
}

/// What the GPU's clock shows at that time of the host's.
inline uint64_t gpuTicks(uint64_t nanoseconds = hostNanoseconds()) {
  const uint64_t hertz = product().clockHertz;
  return nanoseconds / kNanosecondsPerSecond * hertz +
         nanoseconds % kNanosecondsPerSecond * hertz / kNanosecondsPerSecond;
}

}  // namespace fake_xe
