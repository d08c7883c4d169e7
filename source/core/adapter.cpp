#include <pthread.h>

#include "base/device_selector.hpp"
#include "base/diagnosis.hpp"
#include "base/settings.hpp"
#include "core/backend.hpp"
#include "core/host_task.hpp"
#include "core/last_error.hpp"

namespace urchin {
namespace {

/// Then the program is about to find no device, and the reason should not need asking for.
bool selectorWantsOnlyUs() {
  SettingsReader reader;
  const auto selector = DeviceSelector::parse(Settings(reader).deviceSelector);
  bool named = false;
  for (const auto& filter : selector.filters) {
    if (filter.discards) continue;
    if (filter.backend != adapterIdentity.backend) return false;
    named = true;
  }
  return named;
}

constinit std::atomic<bool> forked = false;

void leaveDriverToParent() {
  forked = true;
  closeDispatchTable();
}

}  // namespace

bool isForkedChild() { return forked; }

Status refusalInChild(Location where) {
  return Status(
      {UR_RESULT_ERROR_DEVICE_NOT_AVAILABLE,
       format("this process is a fork of one that had already started the {} driver, which "
              "does not survive a fork. Fork before the first use of a device, or start "
              "the child anew (in Python, with the \"spawn\" start method)",
              adapterIdentity.title),
       where});
}

Adapter& Adapter::instance() { return forever<Adapter>(); }

Adapter& Adapter::acquire() {
  SettingsReader reader;
  {
    const std::lock_guard lock(mutex_);
    if (references() == 0) {
      prepareUnwinder();
      const Settings settings(reader);
      poolLimit_ = settings.usmPooling ? settings.usmPoolLimit : 0;
      // Our loader has made the same complaints.
      if (inSink_) reader.takeComplaints();
      if (!inSink_) adapterLog.configure(settings, reader);
    }
    (void)retain();
  }
  adapterLog.writeComplaints(reader);
  return *this;
}

Status Adapter::release() {
  std::unique_lock lock(mutex_);
  UR_TRY(Object::release());
  if (references() != 0) return {};
  // The callback's data need not outlive the adapter.
  adapterLog.replaceCallback(nullptr, nullptr, log::Level::Quiet);
  lock.unlock();
  adapterLog.awaitDisplaced();
  HostTask::awaitThreads();
  Context::destroyPostponed();
  return {};
}

void Adapter::joinSink() {
  const std::lock_guard lock(mutex_);
  inSink_ = true;
  adapterLog.forwardOnly();
}

std::span<const Ref<Platform>> Adapter::platforms() {
  std::vector<Reason> reasons;
  // Not std::call_once: an exception that crosses glibc's frame ends the process.
  if (!discovered_) {
    const std::lock_guard lock(discovering_);
    if (!discovered_) {
      platforms_ = Platform::discover(reasons);
      if (!platforms_.empty()) pthread_atfork(nullptr, nullptr, leaveDriverToParent);
      discovered_ = true;
    }
  }
  const bool isMissed = !reasons.empty() && platforms_.empty() && selectorWantsOnlyUs();
  for (auto [level, text] : reasons) {
    if (isMissed && !Diagnosis::parse(text).remedy.empty())
      level = std::max(level, log::Level::Warning);
    if (adapterLog.wants(level)) adapterLog.print(level, "{}", text);
  }
  return platforms_;
}

Status Adapter::query(ur_adapter_info_t name, const Reply<ur_adapter_info_t>& reply) const {
  switch (name) {
    case UR_ADAPTER_INFO_BACKEND:
      return reply.with<UR_ADAPTER_INFO_BACKEND>(adapterIdentity.backend);
    case UR_ADAPTER_INFO_REFERENCE_COUNT:
      return reply.with<UR_ADAPTER_INFO_REFERENCE_COUNT>(references());
    case UR_ADAPTER_INFO_VERSION: return reply.with<UR_ADAPTER_INFO_VERSION>(uint32_t{1});
    default: return reply.unsupported();
  }
}

Status Adapter::lastError(const char*& message, int32_t& nativeCode) const {
  const LastError& error = lastErrorOfThread();
  message = error.message.c_str();
  nativeCode = error.nativeCode;
  return {};
}

Status Adapter::setLoggerCallback(ur_logger_callback_t function, void* data,
                                  ur_logger_level_t level) {
  UR_TRY_ASSIGN(const log::Level threshold, log::checkedThreshold(level));
  adapterLog.setCallback(function, data, threshold);
  return {};
}

Status Adapter::setLoggerLevel(ur_logger_level_t level) {
  UR_TRY_ASSIGN(const log::Level threshold, log::checkedThreshold(level));
  adapterLog.setCallbackLevel(threshold);
  return {};
}

}  // namespace urchin
