#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "core/object/object.hpp"
#include "core/queue/queue_set.hpp"
#include "core/usm/allocation_events.hpp"
#include "core/usm/usm.hpp"

namespace urchin {

class DriverGraph;

class ContextBase : public Object<Context, ur_context_handle_t> {
 public:
  /// `twin` is an older handle for the same native context, whose memory this one must know too.
  ContextBase(std::vector<Ref<Device>> devices, Context* twin);
  ~ContextBase();

  /// Never waits. While work is running, and in a driver's callback, the rest is left to a later
  /// call.
  void destroy();
  /// `prepare` is first called with each of them, if it is given.
  static void destroyPostponed(void (*prepare)(Context&) = nullptr);
  /// All that live, but for those that were lost to a fork.
  static std::vector<Ref<Context>> usable();

  /// Drops repeats, and refuses an empty list or several platforms.
  static Result<std::vector<Ref<Device>>> checkedDevices(Handles<Device> devices);

  Handles<Device> devices() const { return {devices_.data(), devices_.size()}; }
  Platform& platform() const;

  /// Fails unless the device, or one that it is part of, is in the context.
  Status require(const Device& device) const;

  Status query(ur_context_info_t name, const Reply<ur_context_info_t>& reply) const;
  Status addDeleter(ur_context_extended_deleter_t function, void* data);

  /// The oldest handle for this native context. It has what all of them share.
  Context& original();
  QueueSet& queues();
  Usm& usm();
  AllocationEvents& allocationEvents();
  /// Gives back what was waiting for work that may now have finished.
  void tidyAfterWait();

  /// Whether the application has the native context, and so may have queues that we cannot see.
  bool isExposed();
  void expose();

  /// True once, so that a lost device is not reported for each of its events.
  bool isFirstWordOfLoss() { return !toldOfLoss_.exchange(true); }

  /// Whether the driver's free waits for all the work on the device.
  static constexpr bool kFreeWaits = false;
  /// Whether ordinary allocations may be pooled once the context is exposed.
  static constexpr bool kPoolsWhenExposed = true;
  /// Whether the driver's free now waits for the commands that use the memory, on any queue.
  static bool freeAwaitsUsers() { return false; }
  /// Whether the driver's own free of a block waits for kernels that were not given it.
  static bool freeAwaitsKernels();
  /// Whether the exit waits on for work that shows no progress. An adapter that can see more of its
  /// commands hides this.
  static bool mustOutwaitWork(bool isOfReleasedQueues) { return isOfReleasedQueues; }
  /// Whether all unfinished work is known to wait for something that only the application can do.
  static bool isHeldByApplication() { return false; }
  /// Once all work has ended at the exit, lets the adapter's threads leave the driver.
  static void awaitOwnThreads() {}
  /// Whether `findNative` knows the driver's allocations.
  static bool canFindNative() { return true; }
  /// The driver's own number for an allocation, or zero.
  static uint64_t nativeId(const void*) { return 0; }
  /// Takes back all advice about a freed block, for an adapter that calls `Usm::noteAdvice`.
  static void dropAdvice(const void*, size_t) noexcept {}
  /// As `findNative`, where the type alone is cheaper.
  ur_usm_type_t nativeType(const void* pointer);
  /// An adapter hides these where its driver has the thing. Null leaves the work to the shared
  /// code.
  static Result<std::shared_ptr<DriverPool>> openDriverPool(Device&) {
    return std::shared_ptr<DriverPool>();
  }
  static Result<std::shared_ptr<DriverGraph>> openDriverGraph(Device&, bool /*isUpdatable*/) {
    return std::shared_ptr<DriverGraph>();
  }
  /// Whether a buffer's storage is host memory, which a mapping needs no copy of.
  static bool keepsBuffersOnHost() { return false; }

  /// Refuses a size above the memory of the host and the devices together. NVIDIA's driver may
  /// grant that much managed memory, and the GPU can hang on it.
  Status checkCouldBeHeld(size_t size) const;

  /// Whether no context has work on this one's devices, as far as the driver says.
  bool areDevicesIdle() noexcept;

  /// Whether one of the driver's allocations is on the books of another context.
  bool isAnothers(const void* native);

  Status copy(void* to, const void* from, size_t size);
  Status free(void* pointer) { return usm().free(pointer); }
  Status queryPointer(const void* pointer, ur_usm_alloc_info_t name,
                      const Reply<ur_usm_alloc_info_t>& reply) {
    return usm().query(pointer, name, reply);
  }

 private:
  void finishOrPostpone();

  std::vector<Ref<Device>> devices_;
  Ref<Context> twin_;
  QueueSet queues_;
  Usm usm_;
  AllocationEvents allocationEvents_;
  std::atomic<bool> exposed_ = false;
  std::atomic<bool> toldOfLoss_ = false;
  std::mutex mutex_;
  std::vector<std::pair<ur_context_extended_deleter_t, void*>> deleters_;
  ContextBase* nextPostponed_ = nullptr;
  bool isPostponedWithWork_ = false;
};

}  // namespace urchin
