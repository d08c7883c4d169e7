// What the contexts of all adapters share: their devices, queues, unified memory and destruction.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "core/object/object.hpp"
#include "core/object/registry.hpp"
#include "core/queue/queue_set.hpp"
#include "core/usm/allocation_events.hpp"
#include "core/usm/usm.hpp"

namespace urchin {

class DriverGraph;

class ContextBase : public Object<Context, ur_context_handle_t> {
 public:
  /// `native` is the driver's context, if the application can import one. `olderHandle` is an
  /// existing context for it, or null. The two then share their queues and memory; see `original`.
  explicit ContextBase(std::vector<Ref<Device>> devices, const void* native = nullptr,
                       Context* olderHandle = nullptr);
  ~ContextBase();

  static Status create(Handles<Device> devices, const ur_context_properties_t* properties,
                       Ref<Context>& context);
  static Status adopt(ur_native_handle_t handle, Adapter& adapter, Handles<Device> devices,
                      const ur_context_native_properties_t* properties, Ref<Context>& context);
  Status exportNative(ur_native_handle_t& handle);
  /// The oldest living context for one of the driver's, or none.
  static Ref<Context> findByNative(const void* native);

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
  void reclaimAfterWait();

  /// A context is exposed once the application has its native handle, and so may have queues that
  /// we cannot see.
  bool isExposed();
  void expose();

  /// Returns true only on the first call, so that a lost device is not reported for each event.
  bool claimLossReport() { return !hasReportedLoss_.exchange(true); }

  /// Refuses a size above the memory of the host and the devices together. NVIDIA's driver may
  /// grant that much managed memory, and the GPU can hang on it.
  Status checkFitsTotalMemory(size_t size) const;

  /// Whether no context has work on this one's devices, as far as the driver says.
  bool pollDevicesIdle() noexcept;

  /// Whether another context has recorded this allocation of the driver's as its own.
  bool isOwnedByOtherContext(const void* native);

  Status copy(void* to, const void* from, size_t size);
  Status free(void* pointer) { return usm().free(pointer); }
  Status queryPointer(const void* pointer, ur_usm_alloc_info_t name,
                      const Reply<ur_usm_alloc_info_t>& reply) {
    return usm().query(pointer, name, reply);
  }

 protected:
  // The defaults of the hooks. core/contract.hpp says what each is for.
  static constexpr bool kFreeWaitsForDevice = false;
  static constexpr bool kPoolsWhenExposed = true;
  static bool freeAwaitsUsers() { return false; }
  static bool freeAwaitsKernels();
  static bool mustKeepWaitingAtExit(bool isOfReleasedQueues) { return isOfReleasedQueues; }
  static bool isBlockedByApplication() { return false; }
  static void awaitOwnThreads() {}
  static bool canFindNative() { return true; }
  static uint64_t nativeId(const void*) { return 0; }
  static void dropAdvice(const void*, size_t) noexcept {}
  ur_usm_type_t nativeType(const void* pointer);
  static void releaseFinishedResources() {}
  static Result<std::shared_ptr<DriverPool>> openDriverPool(Device&) {
    return std::shared_ptr<DriverPool>();
  }
  static Result<std::shared_ptr<DriverGraph>> openDriverGraph(Device&, bool /*isUpdatable*/) {
    return std::shared_ptr<DriverGraph>();
  }
  static bool keepsBuffersOnHost() { return false; }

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
  Registration<Context> registration_;
};

}  // namespace urchin
