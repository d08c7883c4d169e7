// An OpenCL platform, which is one driver, and the discovery of all platforms.
#pragma once

#include "core/platform.hpp"
#include "opencl/extensions.hpp"

namespace urchin {

class Platform final : public PlatformBase {
 public:
  Platform(cl_platform_id native, std::string name, int version);
  ~Platform();

  /// Adds a line to `reasons` for each thing that is missing or left out.
  static std::vector<Ref<Platform>> discover(std::vector<DiscoveryReason>& reasons);
  static Status adopt(ur_native_handle_t handle, Adapter& adapter,
                      const ur_platform_native_properties_t* properties, Platform*& platform);

  cl_platform_id native() const { return native_; }
  Status exportNative(ur_native_handle_t& handle) const;
  /// Call this before the application gets a handle from which it can look up extension functions.
  /// It hooks that look-up if queues may have lanes.
  void expose() const;

  /// The OpenCL version, such as 120 for 1.2. Check it before any call newer than 1.2, because the
  /// ICD loader jumps through a driver's table without checking the entry.
  int version() const { return version_; }
  /// To work around a driver's fault, add a field to `cl::Quirks` instead of testing these two.
  const std::string& name() const { return name_; }
  const std::string& vendor() const { return vendor_; }
  const cl::Extensions& extensions() const { return extensions_; }

  bool survivesFork() const { return survivesFork_; }

  Status describe(ur_platform_info_t name, const Reply<ur_platform_info_t>& reply) const;
  Status translateOption(std::string_view option, const char*& translated) const;

 private:
  Status findDevices();

  cl_platform_id native_;
  int version_;
  std::string name_;
  std::string vendor_;
  cl::Extensions extensions_;
  bool survivesFork_ = false;
};

}  // namespace urchin
