// What the contexts of all adapters share: their devices, queues, unified memory and destruction.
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
  /// `olderHandle` is an existing context for the same native context, or null. The two then share
  /// their queues and memory; see `original`.
  ContextBase(std::vector<Ref<Device>> devices, Context* olderHandle);
  ~ContextBase();

  /// Runs the application's deleters, and never waits for work. While work is running, or inside a
  /// driver's callback, the rest of the destruction is left to `destroyPostponed`.
  void destroy();
  /// Retries the destructions that were postponed. `prepare`, if given, is first called on each.
  static void destroyPostponed(void (*prepare)(Context&) = nullptr);
  /// All living contexts, except those that were lost to a fork.
  static std::vector<Ref<Context>> usable();

  /// Removes duplicates, and refuses an empty list or devices of several platforms.
  static Result<std::vector<Ref<Device>>> checkedDevices(Handles<Device> devices);

  Handles<Device> devices() const { return {devices_.data(), devices_.size()}; }
  Platform& platform() const;

  /// Fails unless the device, or a device that it is a sub-device of, is in the context.
  Status require(const Device& device) const;

  Status query(ur_context_info_t name, const Reply<ur_context_info_t>& reply) const;
  Status addDeleter(ur_context_extended_deleter_t function, void* data);

  /// The oldest context for this native context. Importing a native context again makes another
  /// handle, and all of them use the queue set and the memory records of the original.
  Context& original();
  QueueSet& queues();
  Usm& usm();
  AllocationEvents& allocationEvents();
  /// Releases the queues, memory and contexts that were kept for work that has now finished.
  void tidyAfterWait();

  /// A context is exposed once the application has its native handle, and so may have queues that
  /// we cannot see.
  bool isExposed();
  void expose();

  /// Returns true only on the first call, so that a lost device is not reported for each event.
  bool claimLossReport() { return !hasReportedLoss_.exchange(true); }

  /// Whether the driver's free waits for all the work on the device.
  static constexpr bool kFreeWaits = false;
  /// Whether urUSM*Alloc may still use pools once the context is exposed.
  static constexpr bool kPoolsWhenExposed = true;
  /// Whether the driver's free, as this context now calls it, waits for the commands on any queue
  /// that use the memory.
  static bool freeAwaitsUsers() { return false; }
  /// Whether the driver's own free of a block waits for kernels that were not given it.
  static bool freeAwaitsKernels();
  /// Whether the process's exit must keep waiting for work that has made no progress for
  /// `kPatience`. An adapter that knows more about its commands defines its own version.
  static bool mustOutwaitWork(bool isOfReleasedQueues) { return isOfReleasedQueues; }
  /// Whether all unfinished work is known to wait for something that only the application can do.
  static bool isHeldByApplication() { return false; }
  /// Called at exit once all work has ended. It waits for the adapter's threads to leave the
  /// driver.
  static void awaitOwnThreads() {}
  /// Whether `findNative` knows the driver's allocations.
  static bool canFindNative() { return true; }
  /// The driver's own number for an allocation, or zero.
  static uint64_t nativeId(const void*) { return 0; }
  /// Resets all memory advice on a freed block, for an adapter that calls `Usm::noteAdvice`.
  static void dropAdvice(const void*, size_t) noexcept {}
  /// The type that `findNative` would give. An adapter may define a cheaper version.
  ur_usm_type_t nativeType(const void* pointer);
  /// An adapter defines these two if its driver has memory pools or graphs. A null result selects
  /// core's own pools, or the replay of commands.
  static Result<std::shared_ptr<DriverPool>> openDriverPool(Device&) {
    return std::shared_ptr<DriverPool>();
  }
  static Result<std::shared_ptr<DriverGraph>> openDriverGraph(Device&, bool /*isUpdatable*/) {
    return std::shared_ptr<DriverGraph>();
  }
  /// Whether buffers are stored in host memory, so that mapping one needs no copy.
  static bool keepsBuffersOnHost() { return false; }

  /// Refuses a size above the memory of the host and the devices together. NVIDIA's driver may
  /// grant that much managed memory, and the GPU can hang on it.
  Status checkCouldBeHeld(size_t size) const;

  /// Whether no context has work on this one's devices, as far as the driver says.
  bool areDevicesIdle() noexcept;

  /// Whether another context has recorded this allocation of the driver's as its own.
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
  Ref<Context> olderHandle_;
  QueueSet queues_;
  Usm usm_;
  AllocationEvents allocationEvents_;
  std::atomic<bool> exposed_ = false;
  std::atomic<bool> hasReportedLoss_ = false;
  std::mutex mutex_;
  std::vector<std::pair<ur_context_extended_deleter_t, void*>> deleters_;
  ContextBase* nextPostponed_ = nullptr;
  bool isPostponedWithWork_ = false;
};

}  // namespace urchin
