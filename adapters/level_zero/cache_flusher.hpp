#pragma once

#include <deque>

#include "level_zero/native_context.hpp"

namespace urchin::ze {

/// For one stream of a product that `signalsBeforeFlush`: knows which marks' writes the host sees,
/// and has the GPU's cache flushed without a wait on the host. That takes a list of its own, which
/// is not in order and so may signal ordinary events.
class CacheFlusher {
 public:
  CacheFlusher(NativeContextPtr context, const ListKind& kind)
      : context_(std::move(context)), kind_(kind) {}
  CacheFlusher(const CacheFlusher&) = delete;
  ~CacheFlusher();

  /// Both under the stream's lock, so that marks are numbered in its order.
  uint64_t nextMarkNumber() { return ++marks_; }
  void noteAllFlushed() { noteFlushed(marks_); }
  /// A flush covers the marks before its own too.
  void noteFlushed(uint64_t number);
  bool hasFlushed(uint64_t number) const { return number <= flushed_; }

  /// The mark of the earliest flush that covers the mark with this number and event. With none, it
  /// appends one if `mayAppend`, and otherwise gives null. An engine runs commands as they come, so
  /// a flush also follows all that the engine had been given.
  Result<MarkPtr> findOrAppendFlush(uint64_t number, ze_event_handle_t event, bool mayAppend);

 private:
  struct Flush {
    uint64_t covers;
    MarkPtr mark;
  };

  NativeContextPtr context_;
  ListKind kind_;
  uint64_t marks_ = 0;
  std::atomic<uint64_t> flushed_ = 0;
  std::mutex mutex_;
  /// Both are made when they are first needed.
  ze_command_list_handle_t list_ = nullptr;
  EventCachePtr events_;
  /// Those that the list may have yet to signal, in rising order.
  std::deque<Flush> pending_;
};

}  // namespace urchin::ze
