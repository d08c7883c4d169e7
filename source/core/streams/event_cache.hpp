// A stream's cache of the driver's events.
#pragma once

#include "base/os/free_list.hpp"
#include "base/status.hpp"

namespace urchin {

/// Keeps one stream's unused native events, so that threads on different queues share no lock.
/// `Source` is the shared pool behind the caches, and has `take` and `put`.
template <class Source>
class EventCache {
 public:
  using Native = typename Source::Native;

  explicit EventCache(Source source) : source_(std::move(source)) {}
  EventCache(const EventCache&) = delete;
  ~EventCache() {
    while (Native event = shelf_.take()) source_.put(event);
  }

  const Source& source() const { return source_; }

  Result<Native> take() {
    if (Native event = shelf_.take()) [[likely]]
      return event;
    ++fromSource_;
    return source_.take();
  }
  /// Whether an event given to `put` might overflow into the source, and so reach another stream.
  bool mayOverflow() const { return fromSource_ > kCapacity; }
  void put(Native event) noexcept {
    if (!shelf_.put(event)) [[unlikely]]
      source_.put(event);
  }

 private:
  static constexpr size_t kCapacity = 256;

  Source source_;
  FreeList<Native, kCapacity> shelf_;
  std::atomic<size_t> fromSource_ = 0;
};

}  // namespace urchin
