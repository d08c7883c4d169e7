#include <unistd.h>

#include <algorithm>

#include "base/os/library.hpp"
#include "core/backend.hpp"
#include "core/threading/event_callbacks.hpp"
#include "core/threading/fork.hpp"

namespace urchin {
namespace {

constinit std::atomic<ContextBase*> postponed = nullptr;
constinit std::atomic<size_t> postponedWithWork = 0;

}  // namespace

ContextBase::ContextBase(std::vector<Ref<Device>> devices, const void* native, Context* olderHandle)
    : devices_(std::move(devices)),
      olderHandle_(olderHandle),
      usm_(self(), queues_),
      registration_(native) {
  if (platform().survivesFork()) noteContextForForks();
}

ContextBase::~ContextBase() = default;

Status ContextBase::create(Handles<Device> devices, const ur_context_properties_t*,
                           Ref<Context>& context) {
  destroyPostponed();
  UR_TRY_ASSIGN(auto members, checkedDevices(devices));
  UR_TRY(Context::createNative(std::move(members), context));
  context->registration_.activate(*context);
  return {};
}

Status ContextBase::adopt(ur_native_handle_t handle, Adapter&, Handles<Device> devices,
                          const ur_context_native_properties_t* properties, Ref<Context>& context) {
  UR_TRY(Context::adoptNative(handle, devices, properties, context));
  context->expose();
  context->registration_.activate(*context);
  return {};
}

Status ContextBase::exportNative(ur_native_handle_t& handle) {
  UR_TRY(self().nativeHandle(handle));
  expose();
  return {};
}

Ref<Context> ContextBase::findByNative(const void* native) {
  return Registration<Context>::find(native);
}

void ContextBase::destroy() {
  for (const auto& [function, data] : deleters_) function(data);
  destroyPostponed();
  finishOrPostpone();
}

void ContextBase::finishOrPostpone() {
  queues_.dropFinished();
  const bool hasWork = queues_.hasPendingReleases();
  if (std::exchange(isPostponedWithWork_, hasWork) != hasWork)
    postponedWithWork += hasWork ? 1 : -1;
  if (insideDriverCallback() || hasWork || !usm_.freeAllUnused()) {
    nextPostponed_ = postponed;
    while (!postponed.compare_exchange_weak(nextPostponed_, this)) {
    }
    return;
  }
  Object::destroy();
}

void ContextBase::destroyPostponed(void (*prepare)(Context&)) {
  if (!postponed || insideDriverCallback() || isChildBeforeTakeover()) return;
  for (ContextBase* next = postponed.exchange(nullptr); next;) {
    ContextBase& context = *std::exchange(next, next->nextPostponed_);
    if (context.platform().isLostToFork()) continue;
    if (prepare) prepare(context.self());
    context.finishOrPostpone();
  }
}

std::vector<Ref<Context>> ContextBase::usable() {
  std::vector<Ref<Context>> contexts = Registration<Context>::living();
  std::erase_if(contexts, [](const Ref<Context>& each) { return each->platform().isLostToFork(); });
  return contexts;
}

Result<std::vector<Ref<Device>>> ContextBase::checkedDevices(Handles<Device> devices) {
  if (devices.empty()) return fail(UR_RESULT_ERROR_INVALID_VALUE, "a context needs a device");
  std::vector<Ref<Device>> unique;
  for (Device* device : devices) {
    if (&device->platform() != &devices[0].platform()) {
      return fail(UR_RESULT_ERROR_INVALID_DEVICE, "{} and {} are on different platforms",
                  devices[0].name(), device->name());
    }
    if (std::none_of(unique.begin(), unique.end(), [&](auto& d) { return d.get() == device; }))
      unique.emplace_back(device);
  }
  return unique;
}

Platform& ContextBase::platform() const { return devices_[0]->platform(); }

Context& ContextBase::original() { return olderHandle_ ? olderHandle_->original() : self(); }
QueueSet& ContextBase::queues() { return original().queues_; }
Usm& ContextBase::usm() { return original().usm_; }
bool ContextBase::isExposed() { return original().exposed_; }
AllocationEvents& ContextBase::allocationEvents() { return original().allocationEvents_; }

void ContextBase::expose() { original().exposed_ = true; }

bool ContextBase::freeAwaitsKernels() { return Context::kFreeWaitsForDevice; }

void ContextBase::reclaimAfterWait() {
  queues().dropFinished();
  usm().completeFinishedFrees();
  if (postponed.load(std::memory_order_relaxed)) [[unlikely]]
    destroyPostponed();
  self().releaseFinishedResources();
}

ur_usm_type_t ContextBase::nativeType(const void* pointer) {
  return self().findNative(pointer).type;
}

Status ContextBase::require(const Device& device) const {
  if (&device == devices_[0].get()) [[likely]]
    return {};
  for (const Device* whole = &device; whole; whole = whole->parent()) {
    if (std::find(devices().begin(), devices().end(), whole) != devices().end()) return {};
  }
  return fail(UR_RESULT_ERROR_INVALID_DEVICE, "the device ({}) is not one of the context's {}",
              device.name(), devices_.size());
}

Status ContextBase::query(ur_context_info_t name, const Reply<ur_context_info_t>& reply) const {
  switch (name) {
    case UR_CONTEXT_INFO_NUM_DEVICES:
      return reply.with<UR_CONTEXT_INFO_NUM_DEVICES>(static_cast<uint32_t>(devices_.size()));
    case UR_CONTEXT_INFO_DEVICES: return withHandles<UR_CONTEXT_INFO_DEVICES>(reply, devices());
    case UR_CONTEXT_INFO_REFERENCE_COUNT:
      return reply.with<UR_CONTEXT_INFO_REFERENCE_COUNT>(references());
    case UR_CONTEXT_INFO_USM_MEMCPY2D_SUPPORT:
      return reply.with<UR_CONTEXT_INFO_USM_MEMCPY2D_SUPPORT>(hasFeature(Feature::Usm2d));
    case UR_CONTEXT_INFO_USM_FILL2D_SUPPORT:
      // The SYCL runtime would pass a 2D fill's pitch and width in elements, where the API takes
      // bytes. If the answer is false, it fills with a kernel of its own.
      return reply.with<UR_CONTEXT_INFO_USM_FILL2D_SUPPORT>(hasFeature(Feature::Usm2d) &&
                                                            Library::loadedFile("libsycl").empty());
    default: return reply.unsupported();
  }
}

Status ContextBase::checkFitsTotalMemory(size_t size) const {
  static const size_t kOnHost =
      static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  if (size <= kOnHost) return {};
  size_t room = kOnHost;
  for (const Device* device : devices()) room += device->get<UR_DEVICE_INFO_GLOBAL_MEM_SIZE>();
  if (size <= room) return {};
  return fail(UR_RESULT_ERROR_INVALID_USM_SIZE,
              "the host and the context's devices have only {} bytes together", room);
}

bool ContextBase::pollDevicesIdle() noexcept try {
  if (!queues().pollIdle()) return false;
  if (postponedWithWork != 0) destroyPostponed();
  const auto isBusyHere = [&](const Ref<Context>& other) {
    const auto isOurs = [&](const Device* device) {
      return std::ranges::count(devices(), device) != 0;
    };
    return other.get() != this && std::ranges::any_of(other->devices(), isOurs) &&
           !other->queues().pollIdle();
  };
  return postponedWithWork == 0 && std::ranges::none_of(usable(), isBusyHere);
} catch (...) {
  // There is no memory to find out.
  return false;
}

bool ContextBase::isOwnedByOtherContext(const void* native) {
  return std::ranges::any_of(usable(), [&](const Ref<Context>& other) {
    return &other->original() != &original() && other->usm().hasNative(native);
  });
}

Status ContextBase::copy(void* to, const void* from, size_t size) {
  Device* device = usm().find(to).device;
  if (!device) device = usm().find(from).device;
  Ref<Queue> queue;
  UR_TRY(Queue::create(self(), device ? *device : *devices_[0], nullptr, queue));
  Submission submission{UR_COMMAND_USM_MEMCPY, {}, false, true};
  return enqueue(*queue, Copy{to, from, size}, submission);
}

Status ContextBase::addDeleter(ur_context_extended_deleter_t function, void* data) {
  const std::lock_guard lock(mutex_);
  deleters_.emplace_back(function, data);
  return {};
}

}  // namespace urchin
