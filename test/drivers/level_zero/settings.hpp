// What the environment asks of the driver. test_driver.h describes the variables.
#pragma once

#include <cstdint>
#include <set>
#include <string>

namespace ze_driver {

struct Settings {
  bool old, multi, noPeers, reorder, narrow, noGpu;
  bool strict, verbose;
  uint64_t seed;
  std::string hierarchy;
  std::set<std::string> hidden;

  uint32_t minorVersion() const { return old ? 3 : 12; }
};

const Settings& settings();

}  // namespace ze_driver
