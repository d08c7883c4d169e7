#include <map>

#include "level_zero/backend.hpp"

namespace urchin {
namespace {

struct Mappings {
  std::mutex mutex;
  std::map<uintptr_t, std::shared_ptr<PhysicalMem::Native>> byStart;
};

struct Reservations {
  std::mutex mutex;
  std::map<uintptr_t, size_t> sizes;
};

ze_memory_access_attribute_t nativeAccess(VirtualMem::Access access) {
  if (access & UR_VIRTUAL_MEM_ACCESS_FLAG_READ_WRITE) return ZE_MEMORY_ACCESS_ATTRIBUTE_READWRITE;
  return access & UR_VIRTUAL_MEM_ACCESS_FLAG_READ_ONLY ? ZE_MEMORY_ACCESS_ATTRIBUTE_READONLY
                                                       : ZE_MEMORY_ACCESS_ATTRIBUTE_NONE;
}

Result<size_t> pageSize(const Context& context, const Device& device, size_t size) {
  size_t page = 0;
  UR_TRY(ZE_CALL(zeVirtualMemQueryPageSize, context.native(), device.native(),
                 std::max<size_t>(size, 1), &page));
  return page;
}

Status explainSpan(Status status, const void* start, size_t size) {
  return std::move(status).because("the range is {} bytes at {}", size, start);
}

}  // namespace

void widenToReservation(UsmAllocation& allocation) {
  auto& [mutex, sizes] = forever<Reservations>();
  const std::lock_guard lock(mutex);
  const auto after = sizes.upper_bound(addressOf(allocation.base));
  if (after == sizes.begin()) return;
  const auto [start, size] = *std::prev(after);
  if (addressOf(allocation.base) - start >= size) return;
  allocation.base = pointerTo(start);
  allocation.size = size;
}

PhysicalMem::Native::~Native() {
  if (handle) ZE_DISPOSE(zePhysicalMemDestroy, context->handle(), handle);
}

Status PhysicalMem::create(Context& context, Device& device, size_t size,
                           const ur_physical_mem_properties_t* properties,
                           Ref<PhysicalMem>& memory) {
  UR_TRY(context.require(device));
  UR_TRY_ASSIGN(const size_t page, pageSize(context, device, size));
  UR_TRY(checkSize(size, page));
  Ref<PhysicalMem> made = make<PhysicalMem>(context, device, size, properties);
  made->native->context = context.nativeContext();
  ze_physical_mem_desc_t desc{ZE_STRUCTURE_TYPE_PHYSICAL_MEM_DESC, nullptr, 0, size};
  UR_TRY(
      ZE_CALL(zePhysicalMemCreate, context.native(), device.native(), &desc, &made->native->handle)
          .because("{} bytes were asked for", size));
  memory = std::move(made);
  return {};
}

Status VirtualMem::queryGranularity(Context& context, Device* device, size_t size,
                                    ur_virtual_mem_granularity_info_t name,
                                    const Reply<ur_virtual_mem_granularity_info_t>& reply) {
  return answerGranularity(context, device, name, reply,
                           [&](const Device& each) { return pageSize(context, each, size); });
}

Status VirtualMem::reserve(Context& context, const void* preferredStart, size_t size,
                           void*& start) {
  auto& [mutex, sizes] = forever<Reservations>();
  // Here and in `map`, the map's node is allocated before the driver call, so that nothing can fail
  // after it.
  decltype(Reservations::sizes) preallocated{{0, size}};
  auto entry = preallocated.extract(0);
  UR_TRY(checkSpan(nullptr, size));
  UR_TRY(explainSpan(ZE_CALL(zeVirtualMemReserve, context.native(), preferredStart, size, &start),
                     preferredStart, size));
  const std::lock_guard lock(mutex);
  sizes.erase(entry.key() = addressOf(start));
  sizes.insert(std::move(entry));
  return {};
}

Status VirtualMem::free(Context& context, const void* start, size_t size) {
  UR_TRY(checkSpan(start, size));
  // The lock covers the driver call, since another thread may at once be given the same addresses.
  const std::lock_guard lock(forever<Reservations>().mutex);
  UR_TRY(explainSpan(ZE_CALL(zeVirtualMemFree, context.native(), start, size), start, size));
  forever<Reservations>().sizes.erase(addressOf(start));
  return {};
}

Status VirtualMem::map(Context& context, const void* start, size_t size, PhysicalMem& memory,
                       size_t offset, Access access) {
  UR_TRY(checkSpan(start, size));
  UR_TRY(memory.checkRange(offset, size));
  auto& [mutex, byStart] = forever<Mappings>();
  decltype(Mappings::byStart) preallocated{{addressOf(start), memory.native}};
  UR_TRY(explainSpan(ZE_CALL(zeVirtualMemMap, context.native(), start, size, memory.native->handle,
                             offset, nativeAccess(access)),
                     start, size));
  context.noteMapping();
  const std::lock_guard lock(mutex);
  byStart.erase(addressOf(start));
  byStart.merge(preallocated);
  return {};
}

Status VirtualMem::unmap(Context& context, const void* start, size_t size) {
  UR_TRY(checkSpan(start, size));
  Status status =
      explainSpan(ZE_CALL(zeVirtualMemUnmap, context.native(), start, size), start, size);
  // These errors mean that the range was wrong, so its mappings stay. Other errors say nothing
  // about the range, and the mappings are forgotten as after a success.
  if (ze::resultOf(status) == ZE_RESULT_ERROR_INVALID_ARGUMENT ||
      ze::resultOf(status) == ZE_RESULT_ERROR_UNSUPPORTED_ALIGNMENT ||
      ze::resultOf(status) == ZE_RESULT_ERROR_UNSUPPORTED_SIZE)
    return status;
  auto& [mutex, byStart] = forever<Mappings>();
  const std::lock_guard lock(mutex);
  byStart.erase(byStart.lower_bound(addressOf(start)),
                byStart.lower_bound(addressOf(start) + size));
  return status;
}

Status VirtualMem::setAccess(Context& context, const void* start, size_t size, Access access) {
  UR_TRY(checkSpan(start, size));
  return explainSpan(
      ZE_CALL(zeVirtualMemSetAccessAttribute, context.native(), start, size, nativeAccess(access)),
      start, size);
}

Status VirtualMem::query(Context& context, const void* start, size_t size,
                         ur_virtual_mem_info_t name, const Reply<ur_virtual_mem_info_t>& reply) {
  UR_TRY(checkSpan(start, size));
  if (name != UR_VIRTUAL_MEM_INFO_ACCESS_MODE) return reply.unsupported();
  ze_memory_access_attribute_t native{};
  size_t sizeWithSameAccess = 0;
  UR_TRY(explainSpan(ZE_CALL(zeVirtualMemGetAccessAttribute, context.native(), start, size, &native,
                             &sizeWithSameAccess),
                     start, size));
  const Access access =
      native == ZE_MEMORY_ACCESS_ATTRIBUTE_READWRITE  ? UR_VIRTUAL_MEM_ACCESS_FLAG_READ_WRITE
      : native == ZE_MEMORY_ACCESS_ATTRIBUTE_READONLY ? UR_VIRTUAL_MEM_ACCESS_FLAG_READ_ONLY
                                                      : 0;
  return reply.with<UR_VIRTUAL_MEM_INFO_ACCESS_MODE>(access);
}

}  // namespace urchin
