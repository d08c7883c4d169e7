#include "base/library.hpp"
#include "core/backend.hpp"

namespace urchin {
namespace {

bool hasEnded(Event& event) {
  auto status = event.status();
  return status.ok() && (*status == UR_EVENT_STATUS_COMPLETE || *status == UR_EVENT_STATUS_ERROR);
}

}  // namespace

Ref<Event> AllocationEvents::takeOldest() {
  constexpr size_t kMostUnreleased = 256;
  std::unique_lock lock(mutex_);
  if (unreleased_.size() < kMostUnreleased || !unreleased_.front()->tryHold()) return {};
  auto oldest = Ref<Event>::adopt(unreleased_.front());
  lock.unlock();
  if (!hasEnded(*oldest)) return {};
  const std::lock_guard again(mutex_);
  // Another thread may have taken it.
  if (unreleased_.front() != oldest.get()) return {};
  unreleased_.splice(unreleased_.end(), unreleased_, unreleased_.begin());
  return oldest;
}

void AllocationEvents::substitute(Context& context, Ref<Event>& event) {
  std::unique_lock lock(mutex_);
  if (!underLibsycl_) underLibsycl_ = !Library::loadedFile("libsycl").empty();
  if (!*underLibsycl_) return;
  lock.unlock();
  Ref<Event> standIn = takeOldest();
  if (!standIn) {
    standIn = Event::standIn(context, event->command());
    const std::lock_guard again(mutex_);
    standIn->listAsAllocation(unreleased_.insert(unreleased_.end(), standIn.get()));
  }
  standIn->setCommand(event->command());
  standIn->standFor(event.get());
  event = std::move(standIn);
}

void AllocationEvents::forget(Place place) {
  const std::lock_guard lock(mutex_);
  unreleased_.erase(place);
}

void AllocationEvents::dropFinished() {
  std::vector<Ref<Event>> all;
  {
    const std::lock_guard lock(mutex_);
    all.reserve(unreleased_.size());
    for (Event* event : unreleased_) {
      if (event->tryHold()) all.push_back(Ref<Event>::adopt(event));
    }
  }
  for (const Ref<Event>& event : all) {
    if (hasEnded(*event)) event->standFor(nullptr);
  }
}

}  // namespace urchin
