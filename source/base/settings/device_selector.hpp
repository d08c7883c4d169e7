#pragma once

#include <ur_api.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace urchin {

/// As selectors and file names spell it. Empty for an unknown backend.
std::string_view backendName(ur_backend_t backend);

/// A parsed ONEAPI_DEVICE_SELECTOR.
struct DeviceSelector {
  /// One `backend:device`, where a missing backend or index stands for `*`.
  struct Filter {
    bool discards = false;
    std::optional<ur_backend_t> backend;
    ur_device_type_t type = UR_DEVICE_TYPE_ALL;
    /// The root device, then up to two levels of sub-device.
    std::vector<std::optional<uint32_t>> levels;

    /// Whether this names the device at `path`, or one that contains it.
    bool covers(ur_backend_t of, ur_device_type_t ofType, std::span<const uint32_t> path) const;
    bool operator==(const Filter&) const = default;
  };

  /// Includes an accepting `*:*` if the text accepts nothing itself.
  std::vector<Filter> filters;
  /// One line for each malformed term.
  std::vector<std::string> problems;

  static DeviceSelector parse(std::string_view text);

  /// The same selection as libsycl must have it: without the spellings that we forgive, without
  /// malformed terms, and with the discarding terms last. Empty if the text has no term.
  static std::string forSycl(std::string_view text);

  /// Whether no device of the backend can be selected.
  bool excludes(ur_backend_t backend) const;
  /// The same for its devices of one type.
  bool excludes(ur_backend_t backend, ur_device_type_t type) const;
};

}  // namespace urchin
