// UR events, and the Level Zero events behind them.
#pragma once

#include <optional>

#include "core/streams/event.hpp"
#include "level_zero/cache_flusher.hpp"

namespace urchin {

/// A point in a stream: one Level Zero event, and what is known of its state. A mark is "reached"
/// once its event is signalled, and "settled" once the host also sees what the commands wrote. The
/// two differ only on GPUs with the quirk `signalsBeforeFlush`.
class Mark {
 public:
  /// The event is from our pool, or it is the application's, which may have passed ownership to us.
  enum class Origin { Pool, Borrowed, Owned };
  /// The driver prints a kernel's output and reports its failed assertions only in a wait.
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
  /// Whether the event must be kept until the commands that wait for it have ended. For an untimed
  /// counter-based event, the driver copies the counter's value as it appends the waiter. For any
  /// other event, the waiter refers to the event itself.
  bool mustOutliveWaiters() const { return !kind().counterDevice || kind().timed; }
  /// Whether the event must be kept until its own command has ended. A counter-based event may be
  /// reused at once. If it is timed, that is safe only if the reuse is in the same stream, so that
  /// the new timestamps are written last, and only if no flush can be waiting for the event.
  bool mustOutliveCommand() const {
    return !kind().counterDevice || (kind().timed && (cache_->mayOverflow() || flusher()));
  }
  bool isOwnedImport() const { return origin_ == Origin::Owned; }
  /// True if the mark is known to be settled without asking the driver, so that no command needs to
  /// wait for it.
  bool isKnownSettled() const { return reached_ && settlesWhenReached(); }

  /// Never blocks. After true, the host may not yet see what the command wrote.
  Result<bool> isReached() const;
  /// Never blocks, but may submit a cache flush. After true, the host sees what the command wrote.
  Result<bool> isSettled() const;
  Result<bool> poll() const { return isSettled(); }
  /// Whether `isReached` implies `isSettled`.
  bool settlesWhenReached() const { return !flusher() || flusher()->hasFlushed(number_); }
  Status wait() const;
  /// Waits in the driver for at most this long. Returns false on a timeout.
  Result<bool> synchronize(uint64_t nanoseconds) const;

  /// Records that a wait for the mark's whole list has finished.
  void noteWaited() { waited_ = reached_ = true; }
  /// If the mark still needs a cache flush, submits that now, so that the flush does not queue up
  /// behind later commands.
  Status requestFlush() const {
    return settlesWhenReached() ? Status()
                                : flusher()->findOrAppendFlush(number_, native_, true).takeStatus();
  }
  /// Records that the command is a kernel that may print, so that `wait` must reach the driver.
  void notePrinting() { mayPrint_ = true; }

 private:
  const ze::EventKind& kind() const { return cache_->source().kind; }
  ze::CacheFlusher* flusher() const { return cache_->source().flusher.get(); }

  ze::EventCachePtr cache_;
  Origin origin_;
  ze_event_handle_t native_;
  /// The mark's sequence number in its stream. It is set only if the stream has a flusher.
  uint64_t number_ = 0;
  std::atomic<bool> mayPrint_ = false;
  mutable std::atomic<bool> reached_ = false;
  mutable std::atomic<bool> waited_ = false;
};

/// The profiling times of one command.
class Timing {
 public:
  explicit Timing(Device& device) : device_(device) {}

  Result<uint64_t> at(ur_profiling_info_t name, const Mark& end) const;

  /// When the command was enqueued, in the device's ticks.
  uint64_t queued = 0;
  /// If the command took several appends, the mark of the first, which has the start time.
  /// Otherwise null, and the command's own mark has both times.
  MarkPtr first;
  /// Always null, since Level Zero cannot report that a command has started.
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
