#pragma once

#include "base/status.hpp"
#include "core/shelf.hpp"

namespace urchin {

/// A stream's own idle events, so that threads on different queues meet at no lock. `Source`, which
/// streams share, has `take` and `put`.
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
    return source_.take();
  }
  void put(Native event) noexcept {
    if (!shelf_.put(event)) [[unlikely]]
      source_.put(event);
  }

 private:
  Source source_;
  Shelf<Native, 256> shelf_;
};

}  // namespace urchin
