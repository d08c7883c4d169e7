#pragma once

#include <optional>

#include "core/streams/event.hpp"
#include "level_zero/cache_flusher.hpp"

namespace urchin {

class Mark {
 public:
  enum class Origin { Pool, Borrowed, Owned };
  /// Only in a wait does the driver show a kernel's output and its failed assertions.
  static constexpr bool kPollReplacesWait = false;

  explicit Mark(ze::EventCachePtr cache, Origin origin = Origin::Pool,
                ze_event_handle_t native = nullptr)
      : cache_(std::move(cache)), origin_(origin), native_(native) {}
  Mark(const Mark&) = delete;
  ~Mark();

  [[gnu::always_inline]] static Result<MarkPtr> take(const ze::EventCachePtr& cache) {
    auto mark = std::make_shared<Mark>(cache);
    UR_TRY_ASSIGN(mark->native_, cache->take());
    if (ze::CacheFlusher* flusher = mark->flusher()) mark->number_ = flusher->nextMarkNumber();
    return mark;
  }

  ze_event_handle_t native() const { return native_; }
  const ze::NativeContext* context() const { return cache_->source().context.get(); }
  /// A command takes an untimed counter's value as it is appended, and needs any other event
  /// itself.
  bool mustOutliveWaiters() const { return !kind().counterDevice || kind().timed; }
  /// A counter-based event may be used again at once. One with times must then stay in its stream,
  /// where the new times are written last, and no flush may be waiting for it.
  bool mustOutliveCommand() const {
    return !kind().counterDevice || (kind().timed && (cache_->mayOverflow() || flusher()));
  }
  bool isOwnedImport() const { return origin_ == Origin::Owned; }
  /// Whether nothing needs to follow it any more, not even for the sake of a flush.
  bool isKnownSettled() const { return reached_ && settlesWhenReached(); }

  /// It never blocks, and the host may not yet see what the command wrote.
  Result<bool> isReached() const;
  /// The same, but true only once the host sees that.
  Result<bool> isSettled() const;
  Result<bool> poll() const { return isSettled(); }
  /// Whether `isReached` implies `isSettled`.
  bool settlesWhenReached() const { return !flusher() || flusher()->hasFlushed(number_); }
  Status wait() const;
  /// The driver's own wait, with a limit.
  Result<bool> synchronize(uint64_t nanoseconds) const;

  /// Its whole list has been waited for.
  void noteWaited() { waited_ = reached_ = true; }
  /// Where a flush is owed, has it made now, so that it need not follow later commands.
  Status requestFlush() const {
    return settlesWhenReached() ? Status()
                                : flusher()->findOrAppendFlush(number_, native_, true).takeStatus();
  }
  /// For the mark of a kernel that may print.
  void notePrinting() { mayPrint_ = true; }

 private:
  const ze::EventKind& kind() const { return cache_->source().kind; }
  ze::CacheFlusher* flusher() const { return cache_->source().flusher.get(); }

  ze::EventCachePtr cache_;
  Origin origin_;
  ze_event_handle_t native_;
  /// Its place in its stream, if that has a flusher.
  uint64_t number_ = 0;
  std::atomic<bool> mayPrint_ = false;
  mutable std::atomic<bool> reached_ = false;
  mutable std::atomic<bool> waited_ = false;
};

class Timing {
 public:
  explicit Timing(Device& device) : device_(device) {}

  Result<uint64_t> at(ur_profiling_info_t name, const Mark& end) const;

  /// In ticks.
  uint64_t queued = 0;
  /// The mark of the first of several appends. It is null for one, whose own mark has both times.
  MarkPtr first;
  /// Level Zero cannot say that a command has started.
  const MarkPtr start;

 private:
  Device& device_;
};

class Event final : public StreamEvent {
 public:
  using StreamEvent::StreamEvent;

  /// A null handle gives an event that is already complete.
  static Status adopt(ur_native_handle_t handle, Context& context,
                      const ur_event_native_properties_t* properties, Ref<Event>& event);
  static Result<Gate> makeGate(Context& context, ur_command_t command);
  Status notifyAt(ur_execution_info_t status, Notice* notice) const;

  std::optional<Timing> timing;
};

}  // namespace urchin
