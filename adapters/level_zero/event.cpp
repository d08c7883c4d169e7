#include "level_zero/backend.hpp"

namespace urchin {

Mark::~Mark() {
  if (origin_ == Origin::Owned) ZE_DISPOSE(zeEventDestroy, native_);
  if (origin_ != Origin::Pool || !native_) return;
  // An ordinary event that could not be reset would look signalled, so it is not reused. The native
  // context destroys it in the end.
  if (kind().counterDevice ||
      (!ze::isLoaderTornDown() && ZE_RESULT(zeEventHostReset, native_) == ZE_RESULT_SUCCESS))
    cache_->put(native_);
}

Result<bool> Mark::synchronize(uint64_t nanoseconds) const {
  UR_TRY(ze::checkLoaderAlive());
  UR_TRY_ASSIGN(
      const bool reached,
      ze::isReady(ZE_POLL(zeEventHostSynchronize, native_, nanoseconds), "zeEventHostSynchronize"));
  if (!reached) return false;
  waited_ = reached_ = true;
  if (flusher()) flusher()->noteFlushed(number_);
  return true;
}

Result<bool> Mark::isReached() const {
  if (reached_) return true;
  // zeEventQueryStatus on a timed event spins until the command ends. A wait with a timeout of zero
  // does not block, unless the driver has to flush the cache.
  if (kind().timed) return flusher() ? isSettled() : synchronize(0);
  UR_TRY(ze::checkLoaderAlive());
  UR_TRY_ASSIGN(const bool reached,
                ze::isReady(ZE_POLL(zeEventQueryStatus, native_), "zeEventQueryStatus"));
  if (reached) reached_ = true;
  return reached;
}

Result<bool> Mark::isSettled() const {
  if (!flusher()) return isReached();
  if (!flusher()->hasFlushed(number_)) {
    UR_TRY_ASSIGN(const bool mayHaveEnded, kind().timed ? Result(true) : isReached());
    if (!mayHaveEnded) return false;
    UR_TRY_ASSIGN(const MarkPtr flush, flusher()->findOrAppendFlush(number_, native_, true));
    // Use a wait and not a query: a later wait for this mark may skip the driver, so this is the
    // driver's chance to report a failed assertion.
    UR_TRY_ASSIGN(const bool isFlushed, flush->synchronize(0));
    if (!isFlushed) return false;
    flusher()->noteFlushed(number_);
  }
  reached_ = true;
  return true;
}

Status Mark::wait() const {
  // Prefer a flush that is already submitted. The flush that the driver makes in a wait would queue
  // up behind everything submitted so far.
  if (flusher() && !mayPrint_) {
    if (flusher()->hasFlushed(number_)) return {};
    UR_TRY_ASSIGN(const MarkPtr flush, flusher()->findOrAppendFlush(number_, native_, false));
    if (flush) {
      UR_TRY(flush->wait());
      flusher()->noteFlushed(number_);
      return {};
    }
  }
  // A driver may return NOT_READY even from an unlimited wait.
  while (!waited_) UR_TRY(synchronize(ze::kForever).takeStatus());
  return {};
}

Result<uint64_t> Timing::at(ur_profiling_info_t name, const Mark& end) const {
  ze::Clock& clock = device_.clock();
  if (name <= UR_PROFILING_INFO_COMMAND_SUBMIT) return clock.nanoseconds(queued);
  // A fresh reading makes the queueing times of the program's next commands more exact.
  clock.refresh();
  ze_kernel_timestamp_result_t stamps{};
  UR_TRY(ZE_CALL(zeEventQueryKernelTimestamp, first ? first->native() : end.native(), &stamps));
  const uint64_t started = clock.widenTimestamp(queued, stamps.global.kernelStart);
  if (name == UR_PROFILING_INFO_COMMAND_START) return clock.nanoseconds(started);
  if (first) UR_TRY(ZE_CALL(zeEventQueryKernelTimestamp, end.native(), &stamps));
  return clock.nanoseconds(clock.widenTimestamp(started, stamps.global.kernelEnd));
}

Result<Gate> Event::makeGate(Context& context, ur_command_t command) {
  Ref<Event> event = make<Event>(context, command);
  UR_TRY_ASSIGN(const MarkPtr mark, Mark::take(ze::makeEventCache(context.nativeContext())));
  event->bindToMark(mark);
  struct ClosedGateCount {
    explicit ClosedGateCount(ze::NativeContextPtr owner) : context(std::move(owner)) {
      context->closedGates.add();
    }
    ClosedGateCount(const ClosedGateCount&) = delete;
    ~ClosedGateCount() { release(); }
    void release() {
      if (const ze::NativeContextPtr owner = std::move(context)) owner->closedGates.remove();
    }
    ze::NativeContextPtr context;
  };
  // A Level Zero event has no failed state, so the gate ignores `hasFailed`.
  return Gate{std::move(event),
              [mark, closed = std::make_shared<ClosedGateCount>(context.nativeContext())](bool) {
                closed->release();
                ZE_DISPOSE(zeEventHostSignal, mark->native());
              }};
}

Status Event::notifyAt(ur_execution_info_t status, Notice* notice) const {
  // A later command may wait for the notice, and the notice waits for the cache flush. So the flush
  // must be submitted before that command.
  if (status == UR_EXECUTION_INFO_COMPLETE || status == UR_EXECUTION_INFO_RUNNING)
    UR_TRY(end()->requestFlush());
  return StreamEvent::notifyAt(status, notice);
}

Status Event::adopt(ur_native_handle_t handle, Context& context,
                    const ur_event_native_properties_t* properties, Ref<Event>& event) {
  Ref<Event> made = make<Event>(context, UR_COMMAND_EVENTS_WAIT);
  if (handle == 0) {
    UR_TRY_ASSIGN(MarkPtr mark, Mark::take(ze::makeEventCache(context.nativeContext())));
    UR_TRY(ZE_CALL(zeEventHostSignal, mark->native()));
    made->bindToMark(std::move(mark));
  } else {
    made->bindToMark(std::make_shared<Mark>(
        ze::makeEventCache(context.nativeContext()),
        ownsNative(properties) ? Mark::Origin::Owned : Mark::Origin::Borrowed,
        reinterpret_cast<ze_event_handle_t>(handle)));
  }
  event = std::move(made);
  return {};
}

}  // namespace urchin
