#include "level_zero/backend.hpp"

namespace urchin {

Mark::~Mark() {
  if (origin_ == Origin::Given) ZE_DISPOSE(zeEventDestroy, native_);
  if (origin_ != Origin::Pool || !native_) return;
  // One that cannot be reset would read as finished, so it is left for the end.
  if (kind().counter ||
      (!ze::isGone() && ZE_RESULT(zeEventHostReset, native_) == ZE_RESULT_SUCCESS))
    home_->put(native_);
}

Result<MarkPtr> Mark::take(const ze::EventCachePtr& home) {
  auto mark = std::make_shared<Mark>(home);
  UR_TRY_ASSIGN(mark->native_, home->take());
  return mark;
}

Result<bool> Mark::isReached(uint64_t nanoseconds) const {
  if (reached_) return true;
  if (ze::isGone()) return ze::failure(ZE_RESULT_ERROR_UNINITIALIZED, "the Level Zero loader");
  UR_TRY_ASSIGN(const bool reached,
                nanoseconds == 0
                    ? ze::isReady(ZE_RESULT(zeEventQueryStatus, native_), "zeEventQueryStatus")
                    : ze::isReady(ZE_RESULT(zeEventHostSynchronize, native_, nanoseconds),
                                  "zeEventHostSynchronize"));
  if (reached) reached_ = true;
  return reached;
}

Status Mark::wait() const {
  // A driver that gives up with NOT_READY has not seen the end.
  for (bool reached = false; !reached;) {
    UR_TRY_ASSIGN(reached, isReached(UINT64_MAX));
  }
  return {};
}

Result<uint64_t> Timing::at(ur_profiling_info_t name, const Mark& end) const {
  const ze::Clock& clock = device_.clock();
  if (name <= UR_PROFILING_INFO_COMMAND_SUBMIT) return clock.nanoseconds(queued);
  ze_kernel_timestamp_result_t stamps{};
  UR_TRY(ZE_CALL(zeEventQueryKernelTimestamp, first ? first->native() : end.native(), &stamps));
  const uint64_t started = clock.after(queued, stamps.global.kernelStart);
  if (name == UR_PROFILING_INFO_COMMAND_START) return clock.nanoseconds(started);
  if (first) UR_TRY(ZE_CALL(zeEventQueryKernelTimestamp, end.native(), &stamps));
  return clock.nanoseconds(clock.after(started, stamps.global.kernelEnd));
}

Result<Gate> Event::makeGate(Context& context, ur_command_t command) {
  Ref<Event> event = make<Event>(context, command);
  UR_TRY_ASSIGN(const MarkPtr mark, Mark::take(ze::cacheEvents(context.shared())));
  event->place(mark);
  // Level Zero's events cannot fail.
  return Gate{std::move(event), [mark](bool) { ZE_DISPOSE(zeEventHostSignal, mark->native()); }};
}

Status Event::adopt(ur_native_handle_t handle, Context& context,
                    const ur_event_native_properties_t* properties, Ref<Event>& event) {
  Ref<Event> made = make<Event>(context, UR_COMMAND_EVENTS_WAIT);
  if (handle == 0) {
    UR_TRY_ASSIGN(MarkPtr mark, Mark::take(ze::cacheEvents(context.shared())));
    UR_TRY(ZE_CALL(zeEventHostSignal, mark->native()));
    made->place(std::move(mark));
  } else {
    made->place(std::make_shared<Mark>(
        ze::cacheEvents(context.shared()),
        ownsNative(properties) ? Mark::Origin::Given : Mark::Origin::Borrowed,
        reinterpret_cast<ze_event_handle_t>(handle)));
  }
  event = std::move(made);
  return {};
}

}  // namespace urchin
