#include "memory.hpp"

#include <sys/mman.h>

#include <bit>

namespace ze_driver {
namespace {

struct Allocation : Region {
  Allocation(Device* owner, size_t bytes, size_t alignment)
      : charge(owner, bytes), pages(bytes, alignment, PROT_READ | PROT_WRITE) {}

  Charge charge;
  Pages pages;
};

struct Import : Object {
  char* base = nullptr;
  size_t size = 0;
};

AddressMap<Import>& imports() { return forever<AddressMap<Import>>(); }

Device& hostMemory() {
  static auto* host = new Device{.memory = uint64_t{16} << 30};
  return *host;
}

bool relaxesLimit(const void* next) {
  const auto* relaxed = chained<ze_relaxed_allocation_limits_exp_desc_t>(
      next, ZE_STRUCTURE_TYPE_RELAXED_ALLOCATION_LIMITS_EXP_DESC);
  return relaxed && (relaxed->flags & ZE_RELAXED_ALLOCATION_LIMITS_EXP_FLAG_MAX_SIZE);
}

void allocate(ze_context_handle_t context, ze_memory_type_t type, Device* device, size_t size,
              size_t alignment, bool isRelaxed, void** result) {
  find<Context>(context);
  required(result);
  if (size == 0 || (size > kMaxAllocation && !isRelaxed))
    refuse(ZE_RESULT_ERROR_UNSUPPORTED_SIZE, "%zu bytes is not between 1 and maxMemAllocSize",
           size);
  if (alignment != 0 && (!std::has_single_bit(alignment) || alignment > kMaxAllocation))
    refuse(ZE_RESULT_ERROR_UNSUPPORTED_ALIGNMENT, "an alignment of %zu is not possible", alignment);
  auto allocation = std::make_shared<Allocation>(device, size, std::max<size_t>(alignment, 1));
  allocation->base = allocation->pages.aligned();
  allocation->size = size;
  allocation->type = type;
  allocation->device = device;
  allocation->context = context;
  // Nothing promises zeros.
  std::memset(allocation->base, 0xcd, std::min(size, kPageSize));
  publish(allocation, ZE_TEST_DRIVER_ALLOCATIONS, nullptr);
  regions().emplace(allocation->base, allocation);
  *result = allocation->base;
}

Ref<Region> regionOf(ze_context_handle_t context, const void* address) {
  find<Context>(context);
  auto region = regions().containing(address);
  return region && region->context == context ? region : nullptr;
}

Ref<Region> allocationAt(ze_context_handle_t context, const void* address) {
  auto region = regionOf(context, address);
  if (!region || region->base != address || region->kind != ZE_TEST_DRIVER_ALLOCATIONS)
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "%p starts no allocation of this context", address);
  return region;
}

void requireReachable(const Device& device, const Region& region) {
  if (region.type == ZE_MEMORY_TYPE_DEVICE && region.device && !device.reaches(*region.device)) {
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "card %u cannot reach the memory of card %u",
           device.card, region.device->card);
  }
}

void requireAccess(const Region& region, size_t offset, size_t size, Access access) {
  if (region.access.empty()) return;
  for (size_t page = offset / kPageSize; page * kPageSize < offset + size; ++page) {
    if (region.access[page] == ZE_MEMORY_ACCESS_ATTRIBUTE_NONE ||
        (access == Access::Write && region.access[page] == ZE_MEMORY_ACCESS_ATTRIBUTE_READONLY))
      misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "the mapping's attribute forbids this access");
  }
}

void setResidency(ze_context_handle_t context, ze_device_handle_t device, const void* address,
                  bool isResident) {
  const auto region = regionOf(context, address);
  if (!region)
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "%p is not memory of this context", address);
  requireReachable(deviceOf(device), *region);
  region->isResident = isResident;
}

}  // namespace

Charge::Charge(Device* device, size_t size)
    : device_(device ? device : &hostMemory()), size_(size) {
  for (const Device* level = device_; level; level = level->root) {
    if (size > level->memory - level->memoryUsed) {
      refuse(device ? ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY : ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY,
             "%zu bytes were asked for and %zu are free", size, level->memory - level->memoryUsed);
    }
  }
  for (Device* level = device_; level; level = level->root) level->memoryUsed += size;
}

Charge::~Charge() {
  for (Device* level = device_; level; level = level->root) level->memoryUsed -= size_;
}

Pages::Pages(size_t size, size_t alignment, int protection, const void* hint)
    : size_(size + alignment - 1),
      start_(mmap(const_cast<void*>(hint), size_, protection,
                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)),
      aligned_(static_cast<char*>(start_) +
               (-reinterpret_cast<uintptr_t>(start_) & (alignment - 1))) {
  if (start_ == MAP_FAILED)
    refuse(ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY, "the process has no room for %zu bytes", size);
}

Pages::~Pages() { munmap(start_, size_); }

void useRegion(const List& list, Operation& operation, const Ref<Region>& region) {
  // To another context, host memory is like any of the process's.
  if (region->type != ZE_MEMORY_TYPE_HOST) requireContext(*region, list.context);
  requireReachable(*list.device, *region);
  operation.uses.push_back(region);
}

bool useBytes(const List& list, Operation& operation, const void* address, size_t size,
              Access access) {
  const char* next = &required(static_cast<const char*>(address));
  const auto isShared = [](const auto& entry) {
    return entry.second->type == ZE_MEMORY_TYPE_SHARED;
  };
  if (access == Access::Write && list.offloadsCopies && list.hasLaunched &&
      std::ranges::any_of(regions(), isShared)) {
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT,
           "an offloaded copy can deadlock with a launch that migrates shared memory");
  }
  auto region = regions().containing(next);
  if (!region) return false;
  operation.ranges.emplace_back(next, size);
  for (size_t left = size;;) {
    useRegion(list, operation, region);
    const size_t offset = next - region->base;
    const size_t covered = std::min(left, region->size - offset);
    requireAccess(*region, offset, covered, access);
    next += covered;
    left -= covered;
    if (left == 0) return true;
    // Only mappings join up.
    region = region->kind == ZE_TEST_DRIVER_MAPPINGS ? regions().containing(next) : nullptr;
    if (!region || region->kind != ZE_TEST_DRIVER_MAPPINGS) {
      misuse(ZE_RESULT_ERROR_INVALID_SIZE, "%zu bytes at %p end %zu bytes past their allocation",
             size, address, left);
    }
  }
}

bool isImported(const void* address) { return imports().containing(address) != nullptr; }

void zeMemAllocHost(ze_context_handle_t context, const ze_host_mem_alloc_desc_t* desc, size_t size,
                    size_t alignment, void** result) {
  allocate(context, ZE_MEMORY_TYPE_HOST, nullptr, size, alignment,
           relaxesLimit(required(desc).pNext), result);
}

void zeMemAllocDevice(ze_context_handle_t context, const ze_device_mem_alloc_desc_t* desc,
                      size_t size, size_t alignment, ze_device_handle_t device, void** result) {
  allocate(context, ZE_MEMORY_TYPE_DEVICE, &deviceOf(device), size, alignment,
           relaxesLimit(required(desc).pNext), result);
}

void zeMemAllocShared(ze_context_handle_t context, const ze_device_mem_alloc_desc_t* deviceDesc,
                      const ze_host_mem_alloc_desc_t* hostDesc, size_t size, size_t alignment,
                      ze_device_handle_t device, void** result) {
  allocate(context, ZE_MEMORY_TYPE_SHARED, device ? &deviceOf(device) : nullptr, size, alignment,
           relaxesLimit(required(deviceDesc).pNext) || relaxesLimit(required(hostDesc).pNext),
           result);
}

void zeMemFree(ze_context_handle_t context, void* address) {
  const auto allocation = allocationAt(context, address);
  destroy(allocation);
  regions().erase(allocation->base);
}

void zeMemFreeExt(ze_context_handle_t context, const ze_memory_free_ext_desc_t* desc,
                  void* address) {
  if (required(desc).freePolicy & ZE_DRIVER_MEMORY_FREE_POLICY_EXT_FLAG_DEFER_FREE)
    refuse(ZE_RESULT_ERROR_UNSUPPORTED_ENUMERATION, "this driver does not defer a free");
  const auto allocation = allocationAt(context, address);
  if ((desc->freePolicy & ZE_DRIVER_MEMORY_FREE_POLICY_EXT_FLAG_BLOCKING_FREE) && !driver().lost)
    waitUntil(UINT64_MAX, [&] { return allocation->uses == 0; });
  ze_driver::zeMemFree(context, address);
}

void zeMemGetAllocProperties(ze_context_handle_t context, const void* address,
                             ze_memory_allocation_properties_t* properties,
                             ze_device_handle_t* device) {
  const auto region = regionOf(context, address);
  if (device) *device = region && region->device ? region->device->handle() : nullptr;
  if (!region) return answer(properties, {.type = ZE_MEMORY_TYPE_UNKNOWN});
  answer(
      properties,
      {.type = region->type, .id = reinterpret_cast<uintptr_t>(region->handle), .pageSize = 4096});
}

void zeMemGetAddressRange(ze_context_handle_t context, const void* address, void** base,
                          size_t* size) {
  const auto region = regionOf(context, address);
  if (!region) refuse(ZE_RESULT_ERROR_UNKNOWN, "%p is not memory of this context", address);
  if (base) *base = region->base;
  if (size) *size = region->size;
}

void zeContextMakeMemoryResident(ze_context_handle_t context, ze_device_handle_t device,
                                 void* address, size_t) {
  setResidency(context, device, address, true);
}

void zeContextEvictMemory(ze_context_handle_t context, ze_device_handle_t device, void* address,
                          size_t) {
  setResidency(context, device, address, false);
}

void zexDriverImportExternalPointer(ze_driver_handle_t driver, void* address, size_t size) {
  requireOwnDriver(driver);
  auto range = std::make_shared<Import>();
  range->base = &required(static_cast<char*>(address));
  range->size = size;
  const auto next = imports().lower_bound(range->base);
  if (size == 0 || isImported(address) ||
      (next != imports().end() && next->first < range->base + size))
    refuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "the range is empty or overlaps an imported one");
  publish(range, ZE_TEST_DRIVER_IMPORTED_POINTERS, nullptr);
  imports().emplace(range->base, range);
}

void zexDriverReleaseImportedPointer(ze_driver_handle_t driver, void* address) {
  requireOwnDriver(driver);
  const auto range = imports().containing(address);
  if (!range) refuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "%p was not imported", address);
  destroy(range);
  imports().erase(range->base);
}

void zexDriverGetHostPointerBaseAddress(ze_driver_handle_t, void* address, void** base) {
  const auto range = imports().containing(address);
  if (!range) refuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "%p was not imported", address);
  if (base) *base = range->base;
}

}  // namespace ze_driver
