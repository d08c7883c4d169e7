// What the environment asks of the driver. test_driver.h describes the variables.
#pragma once

#include <cstdint>
#include <set>
#include <string>

namespace ze_driver {

/// The products whose ways the driver can take on.
enum class Product { PonteVecchio, ArcA, ArcB, LunarLake };

struct Settings {
  Product product;
  bool old, multi, noPeers, reorder, narrow, noGpu;
  bool strict, verbose;
  uint64_t seed;
  std::string hierarchy;
  std::set<std::string> hidden;

  bool needsFlush() const { return product == Product::ArcA || product == Product::LunarLake; }
  uint32_t minorVersion() const { return old ? 3 : 12; }
};

const Settings& settings();

}  // namespace ze_driver
