// The UR platform, and the discovery of GPUs.
#pragma once

#include "cuda/driver.hpp"

namespace urchin {

/// The one platform, which has every GPU.
class Platform final : public PlatformBase {
 public:
  Platform();
  ~Platform();

  /// Adds a line to `reasons` for each thing that is missing or left out.
  static std::vector<Ref<Platform>> discover(std::vector<DiscoveryReason>& reasons);
  static Status adopt(ur_native_handle_t, Adapter&, const ur_platform_native_properties_t*,
                      Platform*&) {
    return cu::unsupported("native platform");
  }
  static Status exportNative(ur_native_handle_t&) { return cu::unsupported("native platform"); }

  static Status describe(ur_platform_info_t name, const Reply<ur_platform_info_t>& reply);
  static Status translateOption(std::string_view option, const char*& translated);

  // The hooks that keep their defaults.
  using PlatformBase::survivesFork;
};

}  // namespace urchin
