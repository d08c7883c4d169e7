// Each adapter keeps its drivers' faults in one `Quirks` structure, which it fills once for each
// device. The rest of the adapter reads those fields, and never tests for a vendor or a version.
#pragma once

#include <string>
#include <string_view>

#include "core/object/object.hpp"

namespace urchin {

/// Collects the quirks that apply while an adapter fills its `Quirks`, and logs them.
///
///     QuirkReport report;
///     const Quirks quirks{URCHIN_QUIRK(report, serializeEnqueues, isPocl && major < 7)};
///     report.log(deviceName);
class QuirkReport {
 public:
  /// Returns `applies`.
  bool note(std::string_view name, bool applies) {
    if (applies) names_.append(names_.empty() ? "" : ", ").append(name);
    return applies;
  }

  /// Writes one record at the level info. The manual's list explains each name.
  void log(std::string_view device) const {
    if (!names_.empty()) UR_LOG(adapterLog, Info, "driver quirks of {}: {}", device, names_);
  }

 private:
  std::string names_;
};

}  // namespace urchin

/// A designated initializer for `field` of an adapter's `Quirks`.
#define URCHIN_QUIRK(report, field, condition) .field = (report).note(#field, condition)
