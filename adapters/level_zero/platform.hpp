// Finds Level Zero drivers, and what each of them supports.
#pragma once

#include "level_zero/loader.hpp"

namespace urchin {

/// One Level Zero driver.
class Platform final : public PlatformBase {
 public:
  /// The optional features that both the loader and this driver support.
  struct Abilities {
    bool listSynchronize = false;
    bool inOrderLists = false;
    bool counterEvents = false;
    bool appendRegularLists = false;
    bool mutableLists = false;
    bool offloadsCopies = false;
    bool largeAllocations = false;
  };

  explicit Platform(ze_driver_handle_t native);
  ~Platform();

  /// Adds a line to `reasons` for each thing that is missing or left out.
  static std::vector<Ref<Platform>> discover(std::vector<DiscoveryReason>& reasons);
  static Status adopt(ur_native_handle_t handle, Adapter& adapter,
                      const ur_platform_native_properties_t* properties, Platform*& platform);

  ze_driver_handle_t native() const { return native_; }
  Status exportNative(ur_native_handle_t& handle) const {
    return storeNativeHandle(native_, handle);
  }

  /// The handle to pass to extension functions, which bypass the loader. The loader may have
  /// wrapped `native()`, and drivers up to 24.31 accept only their own handle.
  ze_driver_handle_t unwrappedHandle() const { return unwrapped_; }

  const Abilities& abilities() const { return abilities_; }
  bool hasExtension(std::string_view extension) const;
  /// Whether the driver implements this version of the API, or a later one.
  bool hasApiVersion(uint32_t major, uint32_t minor) const {
    return api_ >= ZE_MAKE_VERSION(major, minor);
  }
  uint32_t driverVersionNumber() const { return version_; }
  std::string driverVersion() const;
  std::string apiVersion() const;

  /// Whether any context of this platform has ever allocated shared USM.
  bool hasSharedUsm() const { return hasSharedUsm_.load(std::memory_order_relaxed); }
  void noteSharedUsm() { hasSharedUsm_ = true; }

  /// The driver's functions that pin ordinary host memory. Both are set or neither is, since what
  /// is imported must be released.
  struct HostImportFunctions {
    ze_result_t (*import)(ze_driver_handle_t, void*, size_t) = nullptr;
    ze_result_t (*release)(ze_driver_handle_t, void*) = nullptr;
  };
  const HostImportFunctions& hostImport() const { return hostImport_; }

  /// Searches the root devices, their tiles and their cards. Returns null for an unknown handle.
  Device* findDevice(ze_device_handle_t device) const;

  Status describe(ur_platform_info_t name, const Reply<ur_platform_info_t>& reply) const;
  static Status translateOption(std::string_view option, const char*& translated);

  // The hooks that keep their defaults.
  using PlatformBase::survivesFork;

 private:
  Status open(bool largeAllocations, std::vector<DiscoveryReason>& reasons);
  Status addDevice(ze_device_handle_t native, std::vector<DiscoveryReason>& reasons);

  ze_driver_handle_t native_;
  ze_driver_handle_t unwrapped_;
  uint32_t api_ = 0;
  uint32_t version_ = 0;
  /// The driver's version as Intel's tools print it. Empty if the driver does not provide that
  /// text.
  std::string versionText_;
  std::vector<std::string> extensions_;
  Abilities abilities_;
  std::atomic<bool> hasSharedUsm_ = false;
  HostImportFunctions hostImport_;
  /// In the COMBINED hierarchy, the cards whose tiles are the root devices.
  std::vector<Ref<Device>> cards_;
};

}  // namespace urchin
