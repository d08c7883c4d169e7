#pragma once

#include <ur_ddi.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <list>
#include <mutex>
#include <string>
#include <vector>

/// A test double for an adapter that is not ours. Each copy of the library is a separate adapter,
/// and takes its backend from its file name.
namespace fake {

struct Device {
  const ur_dditable_t* table;
  std::string name;
  ur_device_type_t type;
  Device* parent = nullptr;
  std::list<Device> parts;
  std::atomic<int> references = 0;

  /// Adds sub-devices named NAME.0, NAME.1 and so on.
  Device& split(int count) {
    for (int i = 0; i < count; ++i) {
      Device& part = parts.emplace_back();
      part.table = table;
      part.name = name + "." + std::to_string(i);
      part.type = type;
      part.parent = this;
    }
    return *this;
  }
};

struct Platform {
  const ur_dditable_t* table;
  std::string name;
  std::list<Device> devices;

  ur_platform_handle_t handle() { return reinterpret_cast<ur_platform_handle_t>(this); }

  Device& addDevice(const std::string& deviceName, ur_device_type_t type) {
    Device& device = devices.emplace_back();
    device.table = table;
    device.name = deviceName;
    device.type = type;
    return device;
  }
};

struct Event {
  const ur_dditable_t* table;
  ur_result_t outcome = UR_RESULT_SUCCESS;
  int waits = 0;

  ur_event_handle_t handle() { return reinterpret_cast<ur_event_handle_t>(this); }
};

struct Adapter {
  const ur_dditable_t* table = &slots;
  /// Mostly null. A test may change any slot before it initialises the loader.
  ur_dditable_t slots{};
  ur_backend_t backend = UR_BACKEND_UNKNOWN;
  std::string component;
  /// The first is named after the library's file.
  std::list<Platform> platforms;
  std::atomic<int> references = 0;

  std::mutex loggerMutex;
  ur_logger_callback_t logger = nullptr;
  void* loggerData = nullptr;
  ur_logger_level_t loggerLevel = UR_LOGGER_LEVEL_QUIET;

  ur_adapter_handle_t handle() { return reinterpret_cast<ur_adapter_handle_t>(this); }
  Platform& addPlatform(const std::string& name) {
    platforms.push_back({table, name});
    return platforms.back();
  }
  Event event(ur_result_t outcome = UR_RESULT_SUCCESS) const { return {table, outcome}; }

  /// As Intel's adapters do: a header that does not name the adapter, a line break at the end, and
  /// a copy on stderr if the adapter's own variable is set. The double ignores that variable's
  /// value.
  void log(ur_logger_level_t level, const std::string& message) {
    constexpr const char* kLevels[] = {"DEBUG", "INFO", "WARNING", "ERROR"};
    const std::string rest = std::string("[") + kLevels[level] + "]: " + message + "\n";
    if (std::getenv(("UR_LOG_" + component).c_str()))
      std::fprintf(stderr, "<%s>%s", component.c_str(), rest.c_str());
    const std::string text = "<UR_LOG_CALLBACK>" + rest;
    std::unique_lock lock(loggerMutex);
    const ur_logger_callback_t function = level >= loggerLevel ? logger : nullptr;
    void* data = loggerData;
    lock.unlock();
    if (function) function(level, text.c_str(), data);
  }
};

}  // namespace fake

extern "C" [[gnu::visibility("default")]] fake::Adapter* fakeAdapter();
