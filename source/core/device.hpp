#pragma once

#include <array>
#include <string>

#include "core/object/object.hpp"

namespace urchin {

/// Answers what it can, asks the adapter's `describe` for the rest, and remembers the answers that
/// cannot change.
class DeviceBase : public Object<Device, ur_device_handle_t> {
 public:
  DeviceBase(Platform& platform, Device* parent);
  ~DeviceBase();

  Platform& platform() const { return platform_; }
  Device* parent() const { return parent_.get(); }
  const Device& root() const;

  /// Root devices are not counted: the SYCL runtime releases them more often than it retains them.
  Status retain() { return parent_ ? Object::retain() : Status(); }
  Status release();

  Status query(ur_device_info_t name, const Reply<ur_device_info_t>& reply) const;

  /// An answer, or zero if there is none.
  template <ur_device_info_t Name>
  auto get() const {
    using Type = typename Answer<Name>::Type;
    std::conditional_t<std::is_array_v<Type>, std::array<std::remove_extent_t<Type>, 3>, Type>
        value{};
    (void)query(Name, {Name, sizeof value, &value, nullptr});
    return value;
  }
  std::string text(ur_device_info_t name) const;
  std::string name() const { return text(UR_DEVICE_INFO_NAME); }

  /// An adapter may hide these five.
  static bool advertisesNativeCommands();
  static bool advertisesHostTasks() { return true; }
  /// The answer for DPC++ 2026 and later, which have no fallback for a kernel's `assert`.
  bool assertsNatively() const;
  static Result<bool> reaches(const Device&, ur_exp_peer_info_t) { return false; }
  /// What builds a SYCL program for this device.
  std::string compilerFlags() const;

  /// The SYCL runtime asks about a program's images one by one, and if none suits, says only that a
  /// kernel was not found, with no call of ours. So a GPU that has only refused them says so when
  /// the program first allocates memory for it. Many programs make a queue for each device and use
  /// one, so a queue counts only if the selector leaves no other backend.
  void noteImage(bool suits) { (suits ? tookImage_ : refusedImage_) = true; }
  void warnIfNoImage();
  void warnIfNoImageForQueue();

  /// Of a root device: what all contexts keep for reuse behind ordinary allocations.
  mutable std::atomic<size_t> idleUsmBytes = 0;

 private:
  Status answer(ur_device_info_t name, const Reply<ur_device_info_t>& reply) const;
  Result<const std::string*> remember(ur_device_info_t name, size_t index) const;

  Platform& platform_;
  Ref<Device> parent_;
  std::atomic<bool> tookImage_ = false;
  std::atomic<bool> refusedImage_ = false;
  mutable std::array<std::atomic<const std::string*>, kDeviceQueryCount> answers_{};
};

}  // namespace urchin
