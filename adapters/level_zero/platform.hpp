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
    bool appendsLists = false;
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

  const Abilities& abilities() const { return abilities_; }
  bool has(std::string_view extension) const;
  bool isAtLeast(uint32_t minor) const { return api_ >= ZE_MAKE_VERSION(1U, minor); }
  std::string driverVersion() const;
  std::string apiVersion() const;

  /// Null if the driver has no such function.
  template <class Pointer>
  Pointer extensionFunction(const char* name) const {
    void* address = nullptr;
    const bool found = ZE_RESULT(zeDriverGetExtensionFunctionAddress, native_, name, &address) ==
                       ZE_RESULT_SUCCESS;
    return found ? reinterpret_cast<Pointer>(address) : nullptr;
  }

  /// Among the root devices, their parts and their cards. Null if there is none.
  Device* find(ze_device_handle_t device) const;

  Status describe(ur_platform_info_t name, const Reply<ur_platform_info_t>& reply) const;
  static Status translateOption(std::string_view option, const char*& translated);

 private:
  Status open(bool largeAllocations, std::vector<Reason>& reasons);
  Status addDevice(ze_device_handle_t native);

  ze_driver_handle_t native_;
  uint32_t api_ = 0;
  uint32_t version_ = 0;
  std::vector<std::string> extensions_;
  Abilities abilities_;
  /// In the COMBINED hierarchy, the cards whose tiles are the root devices.
  std::vector<Ref<Device>> cards_;
};

}  // namespace urchin
