#include "layers/lifetimes.hpp"

#include <algorithm>
#include <memory>

#include "base/reflected.hpp"
#include "layers/slots.hpp"

namespace urchin::layers {
namespace {

using Handle = Ledger::Handle;
using reflected::Kind;
using reflected::Member;

bool isRootDevice(Handle handle, const reflected::Type& type) {
  if (&type != &reflected::ur_device_handle_t) return false;
  auto* device = static_cast<ur_device_handle_t>(const_cast<void*>(handle));
  ur_device_handle_t parent = nullptr;
  if (const auto slot = slots::urDeviceGetInfo(tableOf(device)))
    slot(device, UR_DEVICE_INFO_PARENT_DEVICE, sizeof parent, &parent, nullptr);
  return parent == nullptr;
}

/// Keeps an event usable until its callback has run.
struct PinnedCallback {
  Ledger& ledger;
  ur_event_callback_t function;
  void* data;

  static void run(ur_event_handle_t event, ur_execution_info_t status, void* self) {
    const std::unique_ptr<PinnedCallback> callback(static_cast<PinnedCallback*>(self));
    callback->function(event, status, callback->data);
    callback->ledger.pin(event, -1);
  }
};

ur_event_set_callback_params_t* asSetCallback(const Call& call) {
  if (call.function.id != UR_FUNCTION_EVENT_SET_CALLBACK) return nullptr;
  auto* params = static_cast<ur_event_set_callback_params_t*>(call.pack);
  return *params->ppfnNotify ? params : nullptr;
}

}  // namespace

Status checkLifetimes(Ledger& ledger, const Call& call, bool onlyRetainsAndReleases) {
  for (size_t i = 0; i < call.function.params.size(); ++i) {
    const Member& param = call.function.params[i];
    if (param.type->kind != Kind::Handle || param.out || !call.argument<Handle>(i)) continue;
    if (onlyRetainsAndReleases && !param.retain && !param.release) continue;
    if (param.pointers == 0) {
      UR_TRY(ledger.require(param.name, call.argument<Handle>(i), *param.type));
      continue;
    }
    const auto* handles = call.argument<const Handle*>(i);
    for (size_t j = 0; param.length >= 0 && j < call.number(param.length); ++j) {
      if (handles[j])
        UR_TRY(ledger.require(format("{}[{}]", param.name, j), handles[j], *param.type));
    }
  }
  return {};
}

bool Bookkeeping::givesHandles(size_t index) const {
  const Member& param = call_.function.params[index];
  const Member* answer = call_.answerAt(index);
  return param.out && (answer ? answer : &param)->type->kind == Kind::Handle &&
         call_.argument<void*>(index);
}

Status Bookkeeping::before() {
  const auto params = call_.function.params;
  for (size_t i = 0; i < params.size(); ++i) {
    // Record a release before the call, because the adapter may at once give the address to another
    // thread's new object.
    if (params[i].release && call_.argument<Handle>(i))
      UR_TRY(ledger_.release(params[i].name, call_.argument<Handle>(i), call_.function.name));
    if (givesHandles(i) && params[i].length >= 0 && !call_.argument<void*>(i + 1)) {
      substitutedArgument_ = static_cast<void**>(call_.place(i + 1));
      *substitutedArgument_ = &substituteCount_;
    }
  }
  if (auto* p = asSetCallback(call_)) {
    *p->ppUserData = new PinnedCallback{ledger_, *p->ppfnNotify, *p->ppUserData};
    *p->ppfnNotify = PinnedCallback::run;
    ledger_.pin(*p->phEvent, 1);
  }
  return {};
}

void Bookkeeping::after(ur_result_t result, const CodeLocator& locator) {
  const bool ok = result == UR_RESULT_SUCCESS;
  const auto params = call_.function.params;
  for (size_t i = 0; i < params.size(); ++i) {
    if (ok && params[i].retain && call_.argument<Handle>(i))
      ledger_.retain(call_.argument<Handle>(i));
    if (!ok && params[i].release && call_.argument<Handle>(i))
      ledger_.undoRelease(call_.argument<Handle>(i));
    // A failed link gives a program that holds the log.
    if ((ok || result == UR_RESULT_ERROR_PROGRAM_LINK_FAILURE) && givesHandles(i))
      recordOutput(i, locator);
  }
  if (substitutedArgument_) *substitutedArgument_ = nullptr;
  if (auto* p = asSetCallback(call_); p && !ok) {
    delete static_cast<PinnedCallback*>(*p->ppUserData);
    ledger_.pin(*p->phEvent, -1);
  }
}

void Bookkeeping::recordOutput(size_t index, const CodeLocator& locator) {
  const Member& param = call_.function.params[index];
  const Member* answer = call_.answerAt(index);
  const reflected::Type& type = *(answer ? answer : &param)->type;
  size_t count = 1;
  if (answer) {
    // Some adapters do not write the size when they write the value.
    const size_t size = *call_.argument<size_t*>(index + 1);
    const size_t capacity = call_.number(param.length);
    count = std::min(capacity, size == 0 && answer->extent == 0 ? sizeof(Handle) : size) /
            sizeof(Handle);
  } else if (param.length >= 0) {
    count = std::min<size_t>(call_.number(param.length), *call_.argument<uint32_t*>(index + 1));
  }
  for (const Handle handle : std::span(call_.argument<const Handle*>(index), count)) {
    if (!handle) continue;
    if (&type == &reflected::ur_platform_handle_t || isRootDevice(handle, type)) {
      ledger_.addPermanent(handle, type);
    } else if (answer || param.borrowed) {
      ledger_.addLent(handle, type, call_.firstHandle());
    } else {
      ledger_.addReference(handle, type, Origin(call_.function.name, locator));
    }
  }
}

}  // namespace urchin::layers
