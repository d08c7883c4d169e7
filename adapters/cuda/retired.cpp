#include "cuda/retired.hpp"

#include "cuda/backend.hpp"

namespace urchin::cu {

void Retired::add(const Thing& thing) noexcept try {
  constexpr size_t kMostThings = 256;
  std::unique_lock lock(mutex_);
  things_.push_back(thing);
  bytes_ += thing.bytes;
  hasAny_ = true;
  const bool isFull = things_.size() > kMostThings || bytes_ > device_.limits().memoryBytes / 16;
  lock.unlock();
  destroyAll(isFull);
} catch (...) {
  // There is no memory to keep it.
  destroy(thing);
}

void Retired::destroy(const Thing& thing) noexcept {
  dispose(device_, [&] {
    return thing.module ? CU_CALL(cuModuleUnload, thing.module)
                        : CU_CALL(cuArrayDestroy, thing.array);
  });
}

void Retired::destroyAll(bool evenIfBusy) noexcept {
  // The device has had a module or an array, so it has its context.
  if (!evenIfBusy && (LateWrite::isAnyPending() || LaunchLog::hasUnfinishedIn(*device_.primary())))
    return;
  std::unique_lock lock(mutex_);
  const std::vector<Thing> all = std::exchange(things_, {});
  bytes_ = 0;
  hasAny_ = false;
  lock.unlock();
  for (const Thing& thing : all) destroy(thing);
}

}  // namespace urchin::cu
