#pragma once

#include <list>
#include <mutex>
#include <optional>

#include "core/object.hpp"

namespace urchin {

/// libsycl asks for an event with each queue-ordered allocation, and releases it only if the
/// program wanted one. So under libsycl these events are stand-ins. Once many are unreleased, the
/// oldest is given out again if it is complete, and then stands for the new allocation.
class AllocationEvents {
 public:
  using Place = std::list<Event*>::iterator;

  /// Replaces an allocation's event by the one that the application gets.
  void substitute(Context& context, Ref<Event>& event);
  /// For a stand-in that is being destroyed.
  void forget(Place place);
  /// Lets go of the finished commands, and so of their queues.
  void dropFinished();

 private:
  /// The oldest stand-in if it can be used again, or else none.
  Ref<Event> takeOldest();

  std::mutex mutex_;
  std::optional<bool> underLibsycl_;
  /// Oldest first.
  std::list<Event*> unreleased_;
};

}  // namespace urchin
