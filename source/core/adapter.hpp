#pragma once

#include <mutex>
#include <vector>

#include "core/object/object.hpp"
#include "core/threading/fork.hpp"

namespace urchin {

/// Why a driver or a device is missing. It is logged once discovery holds no lock.
struct Reason {
  log::Level level;
  std::string text;
};

/// Whether ONEAPI_DEVICE_SELECTOR names this adapter's backend and no other.
bool selectorWantsOnlyUs();

/// The one adapter of this library. It and its platforms last as long as the process.
class Adapter final : public Object<Adapter, ur_adapter_handle_t> {
 public:
  static Adapter& instance();

  /// Gives the application a reference. Under another project's loader, the first reads the
  /// settings.
  Adapter& acquire();
  Status release();

  /// The most bytes that ordinary allocations leave idle on a device. Zero if they are not pooled.
  size_t poolLimit() const { return poolLimit_; }

  /// From now on our loader serves the outputs, and hears if discovery finds no device.
  void joinSink(void (*onNoDevice)());
  bool isUnderOurLoader() const { return inSink_; }

  /// Asks the driver on first use. Absent hardware is an empty list, with the reasons logged.
  std::span<const Ref<Platform>> platforms();
  bool foundNoDevice() const { return foundNoDevice_; }
  /// Gives as warnings the reasons for missing devices that discovery logged only as info.
  void warnOfMissingDevices();

  Status query(ur_adapter_info_t name, const Reply<ur_adapter_info_t>& reply) const;
  Status lastError(const char*& message, int32_t& nativeCode) const;
  Status setLoggerCallback(ur_logger_callback_t function, void* data, ur_logger_level_t level);
  Status setLoggerLevel(ur_logger_level_t level);

 private:
  void reportDiscovery(std::vector<Reason>& reasons);

  std::mutex mutex_;
  bool inSink_ = false;
  std::atomic<size_t> poolLimit_ = 0;
  std::mutex discovering_;
  std::atomic<bool> discovered_ = false;
  std::vector<Ref<Platform>> platforms_;
  /// Those that have a remedy and have not been warnings. `discovering_` guards them.
  std::vector<Reason> quietReasons_;
  std::atomic<bool> foundNoDevice_ = false;
  std::atomic<void (*)()> onNoDevice_ = nullptr;
};

}  // namespace urchin
