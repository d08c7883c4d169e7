#include "cuda/deferred_destroyer.hpp"

#include "cuda/backend.hpp"

namespace urchin::cu {

void DeferredDestroyer::add(const Resource& resource) noexcept try {
  constexpr size_t kMaxResources = 256;
  std::unique_lock lock(mutex_);
  resources_.push_back(resource);
  bytes_ += resource.bytes;
  hasAny_ = true;
  const bool isFull =
      resources_.size() > kMaxResources || bytes_ > device_.limits().memoryBytes / 16;
  lock.unlock();
  destroyAll(isFull);
} catch (...) {
  // There is no memory to defer the destruction.
  destroy(resource);
}

void DeferredDestroyer::destroy(const Resource& resource) noexcept {
  runCleanup(device_, [&] {
    return resource.module ? CU_CALL(cuModuleUnload, resource.module)
                           : CU_CALL(cuArrayDestroy, resource.array);
  });
}

void DeferredDestroyer::destroyAll(bool evenIfBusy) noexcept {
  // `primaryContext` cannot fail here, since the device has already had a module or an array.
  if (!evenIfBusy &&
      (TrackedHostTask::isAnyPending() || LaunchLog::hasUnfinishedIn(*device_.primaryContext())))
    return;
  std::unique_lock lock(mutex_);
  const std::vector<Resource> all = std::exchange(resources_, {});
  bytes_ = 0;
  hasAny_ = false;
  lock.unlock();
  for (const Resource& resource : all) destroy(resource);
}

}  // namespace urchin::cu
