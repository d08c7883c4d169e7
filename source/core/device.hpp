// What the devices of all adapters share: cached queries, and the warning about missing kernels.
#pragma once

#include <array>
#include <string>

#include "core/object/object.hpp"

namespace urchin {

/// Answers the queries that core can, passes the rest to the adapter's `describe`, and caches the
/// answers that cannot change.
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

  /// The answer to a query, or zero if the query fails.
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

  /// The SYCL runtime offers a program's images one by one. If none matches, it says only that a
  /// kernel was not found, and makes no call in which we could explain. So a GPU that has refused
  /// every image warns when the program first allocates memory on it. Creating a queue warns only
  /// if the selector names no other backend, since many programs make a queue for each device and
  /// use just one.
  void noteBinaryMatch(bool suits) { (suits ? tookBinary_ : refusedBinary_) = true; }
  void warnIfNoBinary();
  void warnIfNoBinaryForQueue();

  /// On a root device, the idle bytes that all contexts keep in the pools of urUSM*Alloc.
  mutable std::atomic<size_t> idleUsmBytes = 0;

 protected:
  // The defaults of the hooks. core/contract.hpp says what each is for.
  static bool advertisesNativeCommands();
  static bool advertisesHostTasks() { return true; }
  bool assertsNatively() const;
  static Result<bool> hasPeerAccess(const Device&, ur_exp_peer_info_t) { return false; }
  std::string compilerFlags() const;

 private:
  Status answer(ur_device_info_t name, const Reply<ur_device_info_t>& reply) const;
  Result<const std::string*> cacheAnswer(ur_device_info_t name, size_t index) const;

  Platform& platform_;
  Ref<Device> parent_;
  std::atomic<bool> tookBinary_ = false;
  std::atomic<bool> refusedBinary_ = false;
  mutable std::array<std::atomic<const std::string*>, kDeviceQueryCount> answers_{};
};

}  // namespace urchin
