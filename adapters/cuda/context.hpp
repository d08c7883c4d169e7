// The UR context, and the driver's allocation calls.
#pragma once

#include "core/context.hpp"
#include "cuda/driver.hpp"

namespace urchin {

/// A list of devices. All contexts share each device's primary CUDA context.
class Context final : public ContextBase {
 public:
  using ContextBase::ContextBase;

  static Status createNative(std::vector<Ref<Device>> devices, Ref<Context>& context);
  static Status adoptNative(ur_native_handle_t handle, Handles<Device> devices,
                            const ur_context_native_properties_t* properties,
                            Ref<Context>& context);
  Status nativeHandle(ur_native_handle_t& handle);

  /// Returns a device for a call that any device can serve. It prefers one whose primary context is
  /// already retained.
  Device& anyDevice() const;

  /// cuMemFree waits for all the work on its device.
  static constexpr bool kFreeWaitsForDevice = true;

  /// The driver suballocates small allocations from large ones, so they waste little.
  static AllocationCost costOf(const UsmKind& kind) {
    return {.granule = kind.type == UR_USM_TYPE_DEVICE ? size_t{512} : size_t{4096}};
  }

  // In usm.cpp.
  Result<void*> allocateNative(const UsmRequest& request);
  Status freeNative(void* pointer, const UsmKind& kind);
  UsmAllocation findNative(const void* pointer);
  static uint64_t nativeId(const void* pointer) noexcept;
  Status pin(void* memory, size_t size);
  Status unpin(void* memory);
  // In hints.cpp.
  void dropAdvice(const void* memory, size_t size) const noexcept;

  static Result<std::shared_ptr<DriverPool>> openDriverPool(Device& device);
  Result<std::shared_ptr<DriverGraph>> openDriverGraph(Device& device, bool isUpdatable);

  // The hooks that keep their defaults.
  using ContextBase::awaitOwnThreads;
  using ContextBase::canFindNative;
  using ContextBase::freeAwaitsKernels;
  using ContextBase::freeAwaitsUsers;
  using ContextBase::isBlockedByApplication;
  using ContextBase::keepsBuffersOnHost;
  using ContextBase::kPoolsWhenExposed;
  using ContextBase::mustKeepWaitingAtExit;
  using ContextBase::nativeType;
  using ContextBase::releaseFinishedResources;
};

}  // namespace urchin
