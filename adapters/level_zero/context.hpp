// A UR context on top of a Level Zero context.
#pragma once

#include "core/context.hpp"
#include "level_zero/native_context.hpp"

namespace urchin {

class Context final : public ContextBase {
 public:
  /// `olderHandle` is another UR context on the same native context, or null.
  Context(std::vector<Ref<Device>> devices, Context* olderHandle,
          ze::NativeContextPtr nativeContext);

  static Status createNative(std::vector<Ref<Device>> devices, Ref<Context>& context);
  static Status adoptNative(ur_native_handle_t handle, Handles<Device> devices,
                            const ur_context_native_properties_t* properties,
                            Ref<Context>& context);
  Status nativeHandle(ur_native_handle_t& handle);

  ze_context_handle_t native() const { return nativeContext_->handle(); }
  const ze::NativeContextPtr& nativeContext() const { return nativeContext_; }

  /// A number that changes whenever an address may have come to refer to different memory. It is
  /// zero once the application has the native context, since we cannot see its allocations.
  uint64_t memoryVersion() {
    return isExposed() ? 0 : usm().nativeVersion() + original().mappingCount_;
  }
  /// How many virtual memory mappings the context has ever made.
  uint64_t mappingCount() { return original().mappingCount_; }
  void noteMapping() { ++original().mappingCount_; }

  /// Whether the device's in-order lists signal counter-based events.
  bool usesCounterEvents(const Device& device) const;
  /// True for a context of one integrated GPU, which has no memory but the host's.
  bool keepsBuffersOnHost() const;
  // In graph.cpp.
  Result<std::shared_ptr<DriverGraph>> openDriverGraph(Device& device, bool isUpdatable);

  bool hasUnreachablePeers() const { return hasUnreachablePeers_; }
  /// If `address` is in the memory of a device that `user` cannot access, returns that device.
  /// Otherwise returns null.
  Device* unreachableOwner(const Device& user, uintptr_t address) {
    return hasUnreachablePeers_ ? findUnreachableOwner(user, address) : nullptr;
  }

  /// Intel's GPUs have pages of 64 KiB. Shared USM migrates one whole allocation at a time, so a
  /// pool must not put several blocks in one.
  static AllocationCost costOf(const UsmKind& kind) {
    return {.granule = size_t{64} << 10, .canBeShared = kind.type != UR_USM_TYPE_SHARED};
  }

  // In usm.cpp.
  Result<void*> allocateNative(const UsmRequest& request);
  Status freeNative(void* pointer, const UsmKind& kind) const;
  UsmAllocation findNative(const void* pointer);
  uint64_t nativeId(const void* pointer) const noexcept;
  Status pin(void* memory, size_t size) const;
  Status unpin(void* memory) const;

  // The hooks that keep their defaults.
  using ContextBase::awaitOwnThreads;
  using ContextBase::canFindNative;
  using ContextBase::dropAdvice;
  using ContextBase::freeAwaitsKernels;
  using ContextBase::freeAwaitsUsers;
  using ContextBase::isBlockedByApplication;
  using ContextBase::kFreeWaitsForDevice;
  using ContextBase::kPoolsWhenExposed;
  using ContextBase::mustKeepWaitingAtExit;
  using ContextBase::nativeType;
  using ContextBase::openDriverPool;
  using ContextBase::releaseFinishedResources;

 private:
  Status makeResident(Device& owner, void* memory, size_t size) const;
  Device* findUnreachableOwner(const Device& user, uintptr_t address);

  ze::NativeContextPtr nativeContext_;
  /// Whether some device of the context cannot access the memory of another.
  bool hasUnreachablePeers_ = false;
  std::atomic<uint64_t> mappingCount_ = 0;
};

}  // namespace urchin
