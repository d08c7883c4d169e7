#pragma once

#include "core/event.hpp"
#include "core/event_callbacks.hpp"
#include "opencl/waiting.hpp"

namespace urchin {

class Event final : public EventBase, public cl::Wraps<cl_event> {
 public:
  using EventBase::EventBase;

  static Status adopt(ur_native_handle_t handle, Context& context,
                      const ur_event_native_properties_t* properties, Ref<Event>& event);
  /// The application may wait on it through the driver, which flushes no other queue.
  Status exportNative(ur_native_handle_t& handle);

  /// Where an enqueueing call puts the driver's event.
  cl_event* out() { return native_.out(); }
  void replaceNative(cl::Owned<cl_event> native) { native_ = std::move(native); }

  static Status waitNative(Handles<Event> events);
  Result<ur_event_status_t> nativeStatus() const;
  Result<uint64_t> nativeTime(ur_profiling_info_t name) const;
  Status notifyAt(ur_execution_info_t status, Notice* notice) const;
};

}  // namespace urchin
