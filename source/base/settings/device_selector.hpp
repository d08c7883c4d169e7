// Parses ONEAPI_DEVICE_SELECTOR, and matches devices against it.
#pragma once

#include <ur_api.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace urchin {

/// The backend's name as selectors and file names spell it. Empty for an unknown backend.
std::string_view backendName(ur_backend_t backend);

/// A parsed ONEAPI_DEVICE_SELECTOR.
struct DeviceSelector {
  /// One `backend:device`, where a missing backend or index stands for `*`.
  struct Filter {
    /// True for a term that starts with `!`, which excludes the devices that it matches.
    bool discards = false;
    std::optional<ur_backend_t> backend;
    ur_device_type_t type = UR_DEVICE_TYPE_ALL;
    /// The index of the root device, then those of up to two levels of sub-device.
    std::vector<std::optional<uint32_t>> levels;

    /// Whether the filter matches a device or one of its ancestors. `path` has the device's indices
    /// in the order of `levels`.
    bool covers(ur_backend_t of, ur_device_type_t ofType, std::span<const uint32_t> path) const;
    bool operator==(const Filter&) const = default;
  };

  /// If the text has no valid term that accepts devices, a `*:*` is added.
  std::vector<Filter> filters;
  /// One line for each malformed term.
  std::vector<std::string> problems;

  static DeviceSelector parse(std::string_view text);

  /// Rewrites a selector in libsycl's strict syntax: without spaces, with `:` for `=`, without
  /// malformed terms, and with the discarding terms last. Empty if the text has no term.
  static std::string forSycl(std::string_view text);

  /// Whether no device of the backend can be selected.
  bool excludes(ur_backend_t backend) const;
  /// Whether none of the backend's devices of this type can be selected.
  bool excludes(ur_backend_t backend, ur_device_type_t type) const;
};

}  // namespace urchin
