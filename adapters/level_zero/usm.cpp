// A context's calls to the driver for USM. The pools and the bookkeeping are in source/core/usm.
#include "level_zero/backend.hpp"

namespace urchin {

Result<void*> Context::allocateNative(const UsmRequest& request) {
  const auto& [type, device, hostFlags, deviceFlags] = request.kind;
  const uint64_t usualLimit = (device ? *device : devices()[0]).facts().general.maxMemAllocSize;
  const ze_relaxed_allocation_limits_exp_desc_t relaxed{
      ZE_STRUCTURE_TYPE_RELAXED_ALLOCATION_LIMITS_EXP_DESC, nullptr,
      ZE_RELAXED_ALLOCATION_LIMITS_EXP_FLAG_MAX_SIZE};
  const bool isLarge = request.size > usualLimit;
  if (isLarge && !platform().abilities().largeAllocations) {
    // A kernel that was not built for it would wrap its addresses at 4 GiB.
    return fail(UR_RESULT_ERROR_INVALID_USM_SIZE,
                "an allocation above {} bytes needs UR_L0_ENABLE_RELAXED_ALLOCATION_LIMITS=1",
                usualLimit);
  }
  ze_host_mem_alloc_desc_t onHost{ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC,
                                  isLarge && !device ? &relaxed : nullptr};
  ze_device_mem_alloc_desc_t onDevice{ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC,
                                      isLarge ? &relaxed : nullptr};
  if (deviceFlags & UR_USM_DEVICE_MEM_FLAG_WRITE_COMBINED)
    onHost.flags |= ZE_HOST_MEM_ALLOC_FLAG_BIAS_WRITE_COMBINED;
  void* memory = nullptr;
  if (type == UR_USM_TYPE_HOST) {
    UR_TRY(ZE_CALL(zeMemAllocHost, native(), &onHost, request.size, request.alignment, &memory));
    return memory;
  }
  if (type == UR_USM_TYPE_SHARED) {
    platform().noteSharedUsm();
    if (deviceFlags & UR_USM_DEVICE_MEM_FLAG_INITIAL_PLACEMENT) {
      onDevice.flags |= ZE_DEVICE_MEM_ALLOC_FLAG_BIAS_INITIAL_PLACEMENT;
    } else if (hostFlags & UR_USM_HOST_MEM_FLAG_INITIAL_PLACEMENT) {
      onHost.flags |= ZE_HOST_MEM_ALLOC_FLAG_BIAS_INITIAL_PLACEMENT;
    }
    UR_TRY(ZE_CALL(zeMemAllocShared, native(), &onDevice, &onHost, request.size, request.alignment,
                   device->native(), &memory));
    return memory;
  }
  UR_TRY(ZE_CALL(zeMemAllocDevice, native(), &onDevice, request.size, request.alignment,
                 device->native(), &memory));
  // The driver commits memory lazily. Making it resident reports exhaustion here, and not in some
  // later launch.
  Status resident = makeResident(*device, memory, request.size);
  if (resident.ok()) return memory;
  ZE_DISPOSE(zeMemFree, native(), memory);
  return resident;
}

Status Context::makeResident(Device& owner, void* memory, size_t size) const {
  UR_TRY(ZE_CALL(zeContextMakeMemoryResident, native(), owner.native(), memory, size));
  for (const Device* peer : devices()) {
    bool isWithinOwner = false;
    for (const Device* whole = peer; whole; whole = whole->parent())
      isWithinOwner |= whole->native() == owner.native();
    if (isWithinOwner) continue;
    UR_TRY_ASSIGN(const bool reaches,
                  &peer->root() == &owner.root()
                      ? Result(true)
                      : peer->hasPeerAccess(owner, UR_EXP_PEER_INFO_UR_PEER_ACCESS_SUPPORT));
    if (reaches)
      UR_TRY(ZE_CALL(zeContextMakeMemoryResident, native(), peer->native(), memory, size));
  }
  return {};
}

Status Context::freeNative(void* pointer, const UsmKind&) const {
  return ze::isLoaderTornDown() ? Status() : ZE_CALL(zeMemFree, native(), pointer);
}

UsmAllocation Context::findNative(const void* pointer) {
  ze_memory_allocation_properties_t properties{ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES};
  ze_device_handle_t device = nullptr;
  UsmAllocation found;
  if (!pointer || ze::isLoaderTornDown() ||
      ZE_RESULT(zeMemGetAllocProperties, native(), pointer, &properties, &device) !=
          ZE_RESULT_SUCCESS ||
      properties.type == ZE_MEMORY_TYPE_UNKNOWN ||
      ZE_RESULT(zeMemGetAddressRange, native(), pointer, &found.base, &found.size) !=
          ZE_RESULT_SUCCESS)
    return {};
  // Intel's driver also reports allocations that belong to other contexts.
  if (isOwnedByOtherContext(found.base)) return {};
  // The driver reports each virtual memory mapping separately, but a copy may run from one into the
  // next.
  widenToReservation(found);
  found.type = properties.type == ZE_MEMORY_TYPE_DEVICE   ? UR_USM_TYPE_DEVICE
               : properties.type == ZE_MEMORY_TYPE_SHARED ? UR_USM_TYPE_SHARED
                                                          : UR_USM_TYPE_HOST;
  if (device) found.device = platform().findDevice(device);
  return found;
}

uint64_t Context::nativeId(const void* pointer) const noexcept {
  ze_memory_allocation_properties_t properties{ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES};
  const bool isKnown = !ze::isLoaderTornDown() &&
                       ZE_RESULT(zeMemGetAllocProperties, native(), pointer, &properties,
                                 nullptr) == ZE_RESULT_SUCCESS &&
                       properties.type != ZE_MEMORY_TYPE_UNKNOWN;
  // The driver's ids may start at zero, which here means an unknown pointer.
  return isKnown ? properties.id + 1 : 0;
}

Status Context::pin(void* memory, size_t size) const {
  const auto import = platform().hostImport().import;
  const Status status = ze::check(import ? import(platform().unwrappedHandle(), memory, size)
                                         : ZE_RESULT_ERROR_UNSUPPORTED_FEATURE,
                                  "zexDriverImportExternalPointer");
  // It is only a hint: copies work without it.
  if (!status.ok())
    UR_LOG(adapterLog, Warning, "urUSMImportExp left the memory as it was: {}",
           status.failure().message);
  return {};
}

Status Context::unpin(void* memory) const {
  const auto release = platform().hostImport().release;
  const ze_result_t result =
      release ? release(platform().unwrappedHandle(), memory) : ZE_RESULT_SUCCESS;
  // The driver returns INVALID_ARGUMENT for memory that it had refused to import.
  return result == ZE_RESULT_ERROR_INVALID_ARGUMENT
             ? Status()
             : ze::check(result, "zexDriverReleaseImportedPointer");
}

}  // namespace urchin
