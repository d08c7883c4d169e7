// The check that comes before each entry point in a forked child.
#pragma once

#include "abi/boundary.hpp"
#include "core/threading/fork.hpp"

namespace urchin::abi {

/// Each overload says why a forked child cannot use the object, or returns `None` if it can.
inline ForkLoss forkLossOf(const Device& device) {
  return device.platform().isLostToFork() ? ForkLoss::Platform : ForkLoss::None;
}
inline ForkLoss forkLossOf(const Context& context) { return forkLossOf(context.devices()[0]); }
inline ForkLoss forkLossOf(const Queue& queue) {
  return queue.isLostToFork() ? ForkLoss::Queue : forkLossOf(queue.context());
}
inline ForkLoss forkLossOf(const Kernel& kernel) { return forkLossOf(kernel.program().context()); }
template <class T>
ForkLoss forkLossOf(const T& object) {
  return forkLossOf(object.context());
}

template <class T>
ForkLoss worstForkLoss(Handles<T> handles) {
  ForkLoss worst = ForkLoss::None;
  for (T* handle : handles) {
    // The entry point itself refuses null and foreign handles.
    if (!handle || !isOurs(handle)) continue;
    if constexpr (std::is_same_v<T, Event>) {
      const Ref<Event> given = holdEvent(handle);
      const Ref<Event> real = given->real();
      const ForkLoss loss = real && real->queue() ? forkLossOf(*real->queue()) : forkLossOf(*given);
      // An event of a lost queue is still usable if its command had finished.
      if (loss != ForkLoss::Queue || !real->pollCompletion()) worst = std::max(worst, loss);
    } else {
      worst = std::max(worst, forkLossOf(*handle));
    }
  }
  return worst;
}

/// Returns UR_RESULT_SUCCESS if a call with these handles can go ahead in a forked child. The first
/// such call also sets the parent's unfinished work aside.
template <class... T>
ur_result_t admitInChild(const char* function, Handles<T>... given) noexcept try {
  if (hasLostAllToFork()) return refuseInChild(function, ForkLoss::Platform);
  takeOverFromParent();
  if (isChildBeforeTakeover()) return UR_RESULT_ERROR_OUT_OF_HOST_MEMORY;
  const ForkLoss loss = std::max({ForkLoss::None, worstForkLoss(given)...});
  return loss == ForkLoss::None ? UR_RESULT_SUCCESS : refuseInChild(function, loss);
} catch (...) {
  return exceptionToResult(function);
}

/// Whether a release or a free must do nothing, because the object is unusable after the fork.
template <class... T>
bool belongsToParent(Handles<T>... given) noexcept try {
  return isChildBeforeTakeover() ||
         std::max({ForkLoss::None, worstForkLoss(given)...}) != ForkLoss::None;
} catch (...) {
  return true;
}

}  // namespace urchin::abi
