#pragma once

#include "level_zero/loader.hpp"

namespace urchin {

/// A driver.
class Platform final : public PlatformBase {
 public:
  /// What both the loader and this driver have.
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
  static std::vector<Ref<Platform>> discover(std::vector<Reason>& reasons);
  static Status adopt(ur_native_handle_t handle, Adapter& adapter,
                      const ur_platform_native_properties_t* properties, Platform*& platform);

  ze_driver_handle_t native() const { return native_; }
  Status exportNative(ur_native_handle_t& handle) const { return giveNative(native_, handle); }

  /// For the functions of extensions, which do not pass through the loader. A driver up to 24.31
  /// knows only its own handle, which the loader may have wrapped.
  ze_driver_handle_t unwrappedHandle() const { return unwrapped_; }

  const Abilities& abilities() const { return abilities_; }
  bool hasExtension(std::string_view extension) const;
  bool hasApiVersion(uint32_t major, uint32_t minor) const {
    return api_ >= ZE_MAKE_VERSION(major, minor);
  }
  uint32_t driverVersionNumber() const { return version_; }
  std::string driverVersion() const;
  std::string apiVersion() const;

  /// Whether any context has ever allocated some.
  bool hasSharedUsm() const { return hasSharedUsm_.load(std::memory_order_relaxed); }
  void noteSharedUsm() { hasSharedUsm_ = true; }

  /// Both or neither, since what is imported must be released.
  struct HostImportFunctions {
    ze_result_t (*import)(ze_driver_handle_t, void*, size_t) = nullptr;
    ze_result_t (*release)(ze_driver_handle_t, void*) = nullptr;
  };
  const HostImportFunctions& hostImport() const { return hostImport_; }

  /// Among the root devices, their parts and their cards. Null if there is none.
  Device* findDevice(ze_device_handle_t device) const;

  Status describe(ur_platform_info_t name, const Reply<ur_platform_info_t>& reply) const;
  static Status translateOption(std::string_view option, const char*& translated);

 private:
  Status open(bool largeAllocations, std::vector<Reason>& reasons);
  Status addDevice(ze_device_handle_t native, std::vector<Reason>& reasons);

  ze_driver_handle_t native_;
  ze_driver_handle_t unwrapped_;
  uint32_t api_ = 0;
  uint32_t version_ = 0;
  /// The form that programs know from Intel's tools, if the driver gives it.
  std::string versionText_;
  std::vector<std::string> extensions_;
  Abilities abilities_;
  std::atomic<bool> hasSharedUsm_ = false;
  HostImportFunctions hostImport_;
  /// In the COMBINED hierarchy, the cards whose tiles are the root devices.
  std::vector<Ref<Device>> cards_;
};

}  // namespace urchin
