// What the platforms of all adapters share.
#pragma once

#include <vector>

#include "base/log/record.hpp"
#include "core/adapter.hpp"

namespace urchin {

class PlatformBase : public Object<Platform, ur_platform_handle_t> {
 public:
  /// The root devices, which last as long as the process.
  std::span<const Ref<Device>> devices() const { return devices_; }

  Status query(ur_platform_info_t name, const Reply<ur_platform_info_t>& reply) const;

  bool isLostToFork() const { return lostToFork_; }
  void markLostToFork() { lostToFork_ = true; }

 protected:
  // The default of the hook. core/contract.hpp says what it is for.
  static bool survivesFork() { return false; }

  /// An option of the SYCL compiler, and the driver's equivalent.
  using OptionMapping = std::pair<std::string_view, const char*>;
  static constexpr char kCompileFastOnIntelGpus[] =
      "-igc_opts 'PartitionUnit=1,SubroutineThreshold=50000'";
  static Status lookUpOption(std::span<const OptionMapping> forms, std::string_view option,
                             const char*& translated);

  std::vector<Ref<Device>> devices_;

 private:
  bool lostToFork_ = false;
};

}  // namespace urchin
