#pragma once

#include <mutex>
#include <vector>

#include "core/object.hpp"

namespace urchin {

/// Whether this process is a fork of one that had started the driver, and what its calls then get.
bool isForkedChild();
[[gnu::cold]] Status refusalInChild(Location where = {});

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

  /// From now on our loader serves the outputs.
  void joinSink();
  bool isUnderOurLoader() const { return inSink_; }

  /// Asks the driver on first use. Absent hardware is an empty list, with the reasons logged.
  std::span<const Ref<Platform>> platforms();

  Status query(ur_adapter_info_t name, const Reply<ur_adapter_info_t>& reply) const;
  Status lastError(const char*& message, int32_t& nativeCode) const;
  Status setLoggerCallback(ur_logger_callback_t function, void* data, ur_logger_level_t level);
  Status setLoggerLevel(ur_logger_level_t level);

 private:
  std::mutex mutex_;
  bool inSink_ = false;
  std::atomic<size_t> poolLimit_ = 0;
  std::mutex discovering_;
  std::atomic<bool> discovered_ = false;
  std::vector<Ref<Platform>> platforms_;
};

}  // namespace urchin
