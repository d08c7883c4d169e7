// The check that comes before each entry point in a forked child.
#pragma once

#include "abi/boundary.hpp"
#include "core/threading/fork.hpp"

namespace urchin::abi {

inline ForkLoss lossOf(const Device& device) {
  return device.platform().isLostToFork() ? ForkLoss::Platform : ForkLoss::None;
}
inline ForkLoss lossOf(const Context& context) { return lossOf(context.devices()[0]); }
inline ForkLoss lossOf(const Queue& queue) {
  return queue.isLostToFork() ? ForkLoss::Queue : lossOf(queue.context());
}
inline ForkLoss lossOf(const Kernel& kernel) { return lossOf(kernel.program().context()); }
template <class T>
ForkLoss lossOf(const T& object) {
  return lossOf(object.context());
}

template <class T>
ForkLoss lossAmong(Handles<T> handles) {
  ForkLoss worst = ForkLoss::None;
  for (T* handle : handles) {
    // The entry point refuses these.
    if (!handle || !isOurs(handle)) continue;
    if constexpr (std::is_same_v<T, Event>) {
      const Ref<Event> given = holdEvent(handle);
      const Ref<Event> real = given->real();
      const ForkLoss loss = real && real->queue() ? lossOf(*real->queue()) : lossOf(*given);
      // An earlier command of a lost queue may have finished.
      if (loss != ForkLoss::Queue || !real->askIfComplete()) worst = std::max(worst, loss);
    } else {
      worst = std::max(worst, lossOf(*handle));
    }
  }
  return worst;
}

/// UR_RESULT_SUCCESS if a call that was given these handles can go ahead.
template <class... T>
ur_result_t admitInChild(const char* function, Handles<T>... given) noexcept try {
  if (hasLostAllToFork()) return refuseInChild(function, ForkLoss::Platform);
  takeOverFromParent();
  if (isUntouchedChild()) return UR_RESULT_ERROR_OUT_OF_HOST_MEMORY;
  const ForkLoss loss = std::max({ForkLoss::None, lossAmong(given)...});
  return loss == ForkLoss::None ? UR_RESULT_SUCCESS : refuseInChild(function, loss);
} catch (...) {
  return concludeException(function);
}

/// Whether a release or a free is to leave the object alone, as one of the parent's.
template <class... T>
bool belongsToParent(Handles<T>... given) noexcept try {
  return isUntouchedChild() || std::max({ForkLoss::None, lossAmong(given)...}) != ForkLoss::None;
} catch (...) {
  return true;
}

}  // namespace urchin::abi
