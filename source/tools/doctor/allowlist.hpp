// Reads SYCL_DEVICE_ALLOWLIST and sycl.conf as libsycl does.
#pragma once

#include <map>

#include "tools/devices/inventory.hpp"

namespace urchin::tools::doctor {

/// The file from which libsycl takes what the environment does not set.
struct SyclConf {
  /// Uses the file that SYCL_CONFIG_FILE_NAME names, or else the one beside `libsycl`, which may be
  /// empty.
  explicit SyclConf(const std::string& libsycl);

  std::optional<std::string> value(std::string_view name) const;

  std::string file;
};

/// SYCL_DEVICE_ALLOWLIST, as libsycl reads it.
struct Allowlist {
  /// From the environment, or else the sycl.conf beside `libsycl`, which may be empty.
  explicit Allowlist(const std::string& libsycl);

  bool admits(const FoundDevice& device) const;

  /// The sycl.conf that the list is from. Empty for the environment.
  std::string file;
  std::string text;
  /// Why libsycl would refuse the list, or empty.
  std::string problem;
  /// A device must match every key of one of these.
  std::vector<std::map<std::string, std::string>> entries;
};

/// An entry that admits the device.
std::string allowlistEntryFor(const FoundDevice& device);

}  // namespace urchin::tools::doctor
