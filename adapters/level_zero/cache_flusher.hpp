// Makes a stream's writes visible to the host, on GPUs that signal events before they flush.
#pragma once

#include <deque>

#include "level_zero/native_context.hpp"

namespace urchin::ze {

/// Serves one stream of a GPU with the quirk `signalsBeforeFlush`. It tracks which of the stream's
/// marks have been flushed, and can submit a flush of the GPU's cache without blocking the host. A
/// flush is a barrier that signals an ordinary event. It goes in a separate list, which is not
/// in-order because of the quirk `inOrderListsNeedCounterEvents`.
class CacheFlusher {
 public:
  CacheFlusher(NativeContextPtr context, const ListKind& kind)
      : context_(std::move(context)), kind_(kind) {}
  CacheFlusher(const CacheFlusher&) = delete;
  ~CacheFlusher();

  /// The caller of these two holds the stream's lock, so that marks are numbered in stream order.
  uint64_t nextMarkNumber() { return ++marks_; }
  void noteAllFlushed() { noteFlushed(marks_); }
  /// Records that the mark with this number, and so every earlier mark, has been flushed.
  void noteFlushed(uint64_t number);
  bool hasFlushed(uint64_t number) const { return number <= flushed_; }

  /// Returns the mark of the earliest submitted flush that covers the mark with this number and
  /// event. If there is none, it appends a flush when `mayAppend` is set, and otherwise returns
  /// null. An engine runs commands in submission order, so a new flush also waits for everything
  /// that the engine has already been given.
  Result<MarkPtr> findOrAppendFlush(uint64_t number, ze_event_handle_t event, bool mayAppend);

 private:
  struct Flush {
    /// The number of the last mark that this flush covers.
    uint64_t covers;
    MarkPtr mark;
  };

  NativeContextPtr context_;
  ListKind kind_;
  uint64_t marks_ = 0;
  std::atomic<uint64_t> flushed_ = 0;
  std::mutex mutex_;
  /// The list and the events are created on first use.
  ze_command_list_handle_t list_ = nullptr;
  EventCachePtr events_;
  /// The flushes that may not have finished, in rising order of `covers`.
  std::deque<Flush> pending_;
};

}  // namespace urchin::ze
