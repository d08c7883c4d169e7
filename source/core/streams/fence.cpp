#include "core/backend.hpp"

namespace urchin {

bool Fence::done() const noexcept try {
  if (milestone_ && milestone_->isSettled().valueOr(false)) return true;
  return std::ranges::all_of(marks_, [](const MarkPtr& mark) {
    auto reached = mark->isSettled();
    return reached.ok() ? *reached : isDeviceGone(reached.takeStatus());
  });
} catch (...) {
  // There is no memory to say why the driver failed.
  return false;
}

Status Fence::tryWait() const {
  if (milestone_ && milestone_->wait().ok()) return {};
  for (const MarkPtr& mark : marks_) UR_TRY(mark->wait());
  return {};
}

Status Fence::enqueueWaitIn(CommandEncoder& encoder) const {
  for (const MarkPtr& mark : marks_) UR_TRY(encoder.follow(mark));
  return {};
}

}  // namespace urchin
