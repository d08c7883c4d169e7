#pragma once

#include <vector>

#include "base/log_record.hpp"
#include "core/adapter.hpp"

namespace urchin {

/// Why a driver or a device is missing. It is logged once discovery holds no lock.
struct Reason {
  log::Level level;
  std::string text;
};

class PlatformBase : public Object<Platform, ur_platform_handle_t> {
 public:
  /// The root devices, which last as long as the process.
  std::span<const Ref<Device>> devices() const { return devices_; }

  Status query(ur_platform_info_t name, const Reply<ur_platform_info_t>& reply) const;

 protected:
  /// An option of the SYCL compiler's, and the driver's for it.
  using OptionForm = std::pair<std::string_view, const char*>;
  static constexpr char kCompileFastOnIntelGpus[] =
      "-igc_opts 'PartitionUnit=1,SubroutineThreshold=50000'";
  static Status translateBy(std::span<const OptionForm> forms, std::string_view option,
                            const char*& translated);

  std::vector<Ref<Device>> devices_;
};

}  // namespace urchin
