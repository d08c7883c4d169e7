// The driver's allocation calls for USM: device, pinned and managed memory.
#include "cuda/backend.hpp"

namespace urchin {
namespace {

struct PointerAttributes {
  unsigned type = 0;
  unsigned managed = 0;
  int ordinal = 0;
  CUdeviceptr start = 0;
  size_t size = 0;
};

/// All fields are zero for memory that the driver does not know.
Result<PointerAttributes> attributesOf(const void* pointer) {
  PointerAttributes attributes;
  CUpointer_attribute names[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED,
                                 CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
                                 CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
                                 CU_POINTER_ATTRIBUTE_RANGE_SIZE};
  void* values[] = {&attributes.type, &attributes.managed, &attributes.ordinal, &attributes.start,
                    &attributes.size};
  UR_TRY(CU_CALL(cuPointerGetAttributes, std::size(names), names, values, addressOf(pointer)));
  return attributes;
}

}  // namespace

Result<void*> Context::allocateNative(const UsmRequest& request) {
  if (request.kind.type == UR_USM_TYPE_SHARED) UR_TRY(checkFitsTotalMemory(request.size));
  CU_ENTER(request.kind.device ? *request.kind.device : anyDevice());
  if (request.kind.type == UR_USM_TYPE_HOST) {
    void* memory = nullptr;
    const bool combined = request.kind.deviceFlags & UR_USM_DEVICE_MEM_FLAG_WRITE_COMBINED;
    Status status = CU_CALL(cuMemHostAlloc, &memory, request.size,
                            CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP |
                                (combined ? CU_MEMHOSTALLOC_WRITECOMBINED : 0));
    if (cu::resultOf(status) == CUDA_ERROR_OUT_OF_MEMORY)
      return std::move(status).withCode(UR_RESULT_ERROR_OUT_OF_HOST_MEMORY);
    UR_TRY(std::move(status));
    return memory;
  }
  CUdeviceptr address = 0;
  UR_TRY(request.kind.type == UR_USM_TYPE_SHARED
             ? CU_CALL(cuMemAllocManaged, &address, request.size, CU_MEM_ATTACH_GLOBAL)
             : CU_CALL(cuMemAlloc, &address, request.size));
  return pointerTo(address);
}

Status Context::freeNative(void* pointer, const UsmKind& kind) {
  cu::ContextScope contextScope;
  contextScope.enterWithRetry(kind.device ? *kind.device : anyDevice());
  if (kind.type == UR_USM_TYPE_HOST) return CU_CALL(cuMemFreeHost, pointer);
  return CU_CALL(cuMemFree, addressOf(pointer));
}

UsmAllocation Context::findNative(const void* pointer) {
  // This query needs no current context. Entering one would retain the context of a GPU that may
  // never be used.
  const PointerAttributes attributes = attributesOf(pointer).valueOr({});
  if (attributes.type == 0 || attributes.start == 0) return {};
  if (cu::PinnedRanges::isAnyPinned() && cu::PinnedRanges::instance().startsAt(attributes.start))
    return {};
  // All UR contexts share one CUDA context, so the driver also finds another UR context's
  // allocations.
  if (isOwnedByOtherContext(pointerTo(attributes.start))) return {};
  const ur_usm_type_t type = attributes.managed                      ? UR_USM_TYPE_SHARED
                             : attributes.type == CU_MEMORYTYPE_HOST ? UR_USM_TYPE_HOST
                                                                     : UR_USM_TYPE_DEVICE;
  return {type, pointerTo(attributes.start), attributes.size,
          type == UR_USM_TYPE_HOST ? nullptr : Device::find(attributes.ordinal)};
}

uint64_t Context::nativeId(const void* pointer) noexcept {
  unsigned long long id = 0;
  CUpointer_attribute name = CU_POINTER_ATTRIBUTE_BUFFER_ID;
  void* place = &id;
  return CU_RESULT(cuPointerGetAttributes, 1, &name, &place, addressOf(pointer)) == CUDA_SUCCESS
             ? id
             : 0;
}

Status Context::pin(void* memory, size_t size) {
  CU_ENTER(anyDevice());
  if (const Status status = cu::PinnedRanges::instance().pin(memory, size); !status.ok()) {
    // Pinning is only a hint, since copies work without it.
    UR_LOG(adapterLog, Warning, "urUSMImportExp left the memory as it was: {}",
           status.failure().message);
  }
  return {};
}

Status Context::unpin(void* memory) {
  CU_ENTER(anyDevice());
  return cu::PinnedRanges::instance().unpin(memory);
}

}  // namespace urchin
