// Reserved addresses, and the physical memory that is mapped into them.
#include <sys/mman.h>
#include <unistd.h>

#include "memory.hpp"

namespace ze_driver {
namespace {

struct Reservation : Object {
  Reservation(size_t bytes, const void* hint)
      : pages(bytes, kPageSize, PROT_NONE, hint), base(pages.aligned()), size(bytes) {}

  Pages pages;
  char* base;
  size_t size;
};

struct PhysicalMemory : Object {
  static constexpr auto kKind = ZE_TEST_DRIVER_PHYSICAL_MEMORIES;
  PhysicalMemory(Device* owner, size_t bytes) : charge(owner, bytes), device(owner), size(bytes) {}
  ~PhysicalMemory() override { close(file); }

  Charge charge;
  Device* device;
  size_t size;
  int file = memfd_create("ze physical memory", MFD_CLOEXEC);
};

struct Mapping : Region {
  Ref<PhysicalMemory> memory;
};

AddressMap<Reservation>& reservations() { return forever<AddressMap<Reservation>>(); }

void requireWholePages(size_t size) {
  if (size == 0 || size % kPageSize != 0)
    misuse(ZE_RESULT_ERROR_UNSUPPORTED_SIZE, "%zu bytes is not a number of pages", size);
}

Ref<Reservation> reservationOf(ze_context_handle_t context, const void* address, size_t size) {
  find<Context>(context);
  requireWholePages(size);
  if (reinterpret_cast<uintptr_t>(address) % kPageSize != 0)
    misuse(ZE_RESULT_ERROR_UNSUPPORTED_ALIGNMENT, "%p does not start a page", address);
  auto reservation = reservations().containing(address);
  if (!reservation ||
      size > reservation->size - (static_cast<const char*>(address) - reservation->base))
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "%zu bytes at %p are not reserved", size, address);
  requireContext(*reservation, context);
  return reservation;
}

/// Those that overlap the range.
std::vector<Ref<Region>> mappingsIn(const char* start, size_t size) {
  std::vector<Ref<Region>> found;
  const auto first = regions().containing(start);
  for (auto next = regions().lower_bound(first ? first->base : start);
       next != regions().end() && next->first < start + size; ++next)
    found.push_back(next->second);
  return found;
}

int protectionFor(ze_memory_access_attribute_t access) {
  switch (access) {
    case ZE_MEMORY_ACCESS_ATTRIBUTE_NONE: return PROT_NONE;
    case ZE_MEMORY_ACCESS_ATTRIBUTE_READONLY: return PROT_READ;
    case ZE_MEMORY_ACCESS_ATTRIBUTE_READWRITE: return PROT_READ | PROT_WRITE;
    default: misuse(ZE_RESULT_ERROR_INVALID_ENUMERATION, "%d is no access attribute", access);
  }
}

/// Null for a page that is not mapped.
ze_memory_access_attribute_t* accessOf(const char* page) {
  const auto mapping = regions().containing(page);
  return mapping ? &mapping->access[(page - mapping->base) / kPageSize] : nullptr;
}

}  // namespace

void zeVirtualMemQueryPageSize(ze_context_handle_t context, ze_device_handle_t device, size_t size,
                               size_t* pageSize) {
  find<Context>(context);
  deviceOf(device);
  if (size == 0) misuse(ZE_RESULT_ERROR_UNSUPPORTED_SIZE, "the size is 0");
  required(pageSize) = kPageSize;
}

void zeVirtualMemReserve(ze_context_handle_t context, const void* start, size_t size,
                         void** result) {
  find<Context>(context);
  requireWholePages(size);
  auto reservation = std::make_shared<Reservation>(size, start);
  reservation->context = context;
  required(result) = reservation->base;
  publish(reservation, ZE_TEST_DRIVER_RESERVATIONS, nullptr);
  reservations().emplace(reservation->base, reservation);
}

void zeVirtualMemFree(ze_context_handle_t context, const void* address, size_t size) {
  const auto reservation = reservationOf(context, address, size);
  if (size != reservation->size)
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "only a whole reservation can be freed");
  destroy(reservation);
  reservations().erase(reservation->base);
}

void zePhysicalMemCreate(ze_context_handle_t context, ze_device_handle_t device,
                         ze_physical_mem_desc_t* desc, ze_physical_mem_handle_t* result) {
  requireWholePages(required(desc).size);
  const bool isOnHost = desc->flags & ZE_PHYSICAL_MEM_FLAG_ALLOCATE_ON_HOST;
  auto memory =
      std::make_shared<PhysicalMemory>(isOnHost ? nullptr : &deviceOf(device), desc->size);
  if (ftruncate(memory->file, static_cast<off_t>(desc->size)) != 0)
    refuse(ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY, "no file could be made for the memory");
  publish(result, memory, find<Context>(context));
}

void zePhysicalMemDestroy(ze_context_handle_t context, ze_physical_mem_handle_t handle) {
  const auto memory = find<PhysicalMemory>(handle);
  requireContext(*memory, context);
  for (const auto& [base, region] : regions()) {
    if (region->kind == ZE_TEST_DRIVER_MAPPINGS && static_cast<Mapping&>(*region).memory == memory)
      requireUnused(*region);
  }
  destroy(memory);
}

void zeVirtualMemMap(ze_context_handle_t context, const void* address, size_t size,
                     ze_physical_mem_handle_t handle, size_t offset,
                     ze_memory_access_attribute_t access) {
  const auto reservation = reservationOf(context, address, size);
  const auto memory = find<PhysicalMemory>(handle);
  requireContext(*memory, context);
  if (offset % kPageSize != 0 || offset > memory->size || size > memory->size - offset) {
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "%zu bytes at offset %zu are not pages of the %zu",
           size, offset, memory->size);
  }
  auto mapping = std::make_shared<Mapping>();
  mapping->base = static_cast<char*>(const_cast<void*>(address));
  if (!mappingsIn(mapping->base, size).empty())
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "part of the range is already mapped");
  if (mmap(mapping->base, size, protectionFor(access), MAP_SHARED | MAP_FIXED, memory->file,
           static_cast<off_t>(offset)) == MAP_FAILED)
    refuse(ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY, "the process has no room for another mapping");
  mapping->size = size;
  mapping->type = memory->device ? ZE_MEMORY_TYPE_DEVICE : ZE_MEMORY_TYPE_HOST;
  mapping->device = memory->device;
  mapping->access.assign(size / kPageSize, access);
  mapping->memory = memory;
  publish(mapping, ZE_TEST_DRIVER_MAPPINGS, reservation);
  regions().emplace(mapping->base, mapping);
}

void zeVirtualMemUnmap(ze_context_handle_t context, const void* address, size_t size) {
  reservationOf(context, address, size);
  const auto* start = static_cast<const char*>(address);
  const auto mappings = mappingsIn(start, size);
  if (mappings.empty() || mappings.front()->base < start ||
      mappings.back()->base + mappings.back()->size > start + size)
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "the range does not hold whole mappings");
  for (const auto& mapping : mappings) requireUnused(*mapping);
  for (const auto& mapping : mappings) {
    // Only after a loss of the device can a command still be running on it.
    if (mapping->uses == 0 &&
        mmap(mapping->base, mapping->size, PROT_NONE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0) == MAP_FAILED)
      refuse(ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY, "the process has no room for another mapping");
    destroy(mapping);
    regions().erase(mapping->base);
  }
}

void zeVirtualMemSetAccessAttribute(ze_context_handle_t context, const void* address, size_t size,
                                    ze_memory_access_attribute_t access) {
  reservationOf(context, address, size);
  auto* start = static_cast<char*>(const_cast<void*>(address));
  if (access != ZE_MEMORY_ACCESS_ATTRIBUTE_READWRITE) {
    for (const auto& mapping : mappingsIn(start, size)) requireUnused(*mapping);
  }
  // As Intel's driver does, it passes over what is not mapped.
  for (char* page = start; page < start + size; page += kPageSize) {
    if (!accessOf(page)) continue;
    mprotect(page, kPageSize, protectionFor(access));
    *accessOf(page) = access;
  }
}

void zeVirtualMemGetAccessAttribute(ze_context_handle_t context, const void* address, size_t size,
                                    ze_memory_access_attribute_t* access, size_t* sameSize) {
  reservationOf(context, address, size);
  const auto at = [&](size_t offset) {
    const auto* mapped = accessOf(static_cast<const char*>(address) + offset);
    return mapped ? *mapped : ZE_MEMORY_ACCESS_ATTRIBUTE_NONE;
  };
  required(access) = at(0);
  for (required(sameSize) = 0; *sameSize < size && at(*sameSize) == *access;)
    *sameSize += kPageSize;
}

}  // namespace ze_driver
