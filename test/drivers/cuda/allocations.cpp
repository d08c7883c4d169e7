// Device, managed and page-locked memory, and what a pointer says about itself.
#include <algorithm>
#include <cstdio>
#include <cstring>

#include "memory.hpp"

namespace stand_in {
namespace {

using Kind = Allocation::Kind;

uint64_t allocateOnHost(Kind kind, size_t size, Ref<Charge> charge = nullptr) {
  auto context = current();
  auto storage = std::make_shared<Storage>(size);
  auto start = reinterpret_cast<uint64_t>(storage->bytes());
  the<AddressSpace>().add({.kind = kind,
                           .start = start,
                           .size = size,
                           .context = context,
                           .storage = storage,
                           .charge = std::move(charge)});
  return start;
}

/// Hardware may grant more than it has free, and can hang on it. So a strict run ends there, which
/// no test can overlook.
Ref<Charge> chargeManaged(int device, size_t size) {
  const size_t free = deviceMemory - the<AddressSpace>().usedBytes[device];
  if (size > free && the<Settings>().strict) {
    std::fprintf(stderr, "CUDA stand-in: %zu bytes of managed memory exceed the %zu free\n", size,
                 free);
    std::abort();
  }
  return size > free ? nullptr : std::make_shared<Charge>(device, size);
}

void freeWhenIdle(const Ref<Allocation>& allocation) {
  allocation->released = true;
  drain(*allocation->context);
  the<AddressSpace>().allocations.erase(allocation->start);
  allocation->context->checkHealth();
}

template <class T>
void put(void* out, T value) {
  std::memcpy(&at(static_cast<char*>(out)), &value, sizeof value);
}

/// A pointer that CUDA does not know gets null answers.
void describe(uint64_t address, CUpointer_attribute which, void* out) {
  const auto& space = the<AddressSpace>();
  auto found = space.holding(address);
  bool known = found && !found->released;
  const Allocation unknown{.kind = Kind::Device, .device = CU_DEVICE_INVALID};
  const Allocation& memory = known ? *found : unknown;
  const auto* reservation = rangeHolding(space.reservations, address);
  bool managed = memory.kind == Kind::Managed;
  unsigned type = memory.isHost() ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE;
  switch (which) {
    case CU_POINTER_ATTRIBUTE_CONTEXT:
      return put<uint64_t>(out, memory.context ? memory.context->handle : 0);
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE: return put<unsigned>(out, known ? type : 0);
    case CU_POINTER_ATTRIBUTE_DEVICE_POINTER: return put<uint64_t>(out, known ? address : 0);
    case CU_POINTER_ATTRIBUTE_HOST_POINTER:
      return put<uint64_t>(out, managed || memory.isHost() ? address : 0);
    case CU_POINTER_ATTRIBUTE_SYNC_MEMOPS:
    case CU_POINTER_ATTRIBUTE_IS_MANAGED: return put<unsigned>(out, managed);
    case CU_POINTER_ATTRIBUTE_BUFFER_ID: return put(out, memory.id);
    case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL: return put(out, memory.device);
    case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
      return put(out, reservation ? reservation->first : memory.start);
    case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
      return put(out, reservation ? reservation->second : memory.size);
    case CU_POINTER_ATTRIBUTE_MAPPED: return put<unsigned>(out, known);
    case CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE:
      return put<unsigned>(out, known && memory.kind == Kind::Device);
    case CU_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES: return put<unsigned>(out, 0);
    case CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE:
      return put<uint64_t>(out, memory.pool ? handleOf(*memory.pool) : 0);
    default: REQUIRE(false, "attribute %d is not one that this function answers", which);
  }
}

}  // namespace

Ref<Allocation> allocationToFree(uint64_t address, std::initializer_list<Allocation::Kind> kinds) {
  auto allocation = the<AddressSpace>().holding(address);
  REFUSE_UNLESS(allocation && allocation->start == address && !allocation->released, INVALID_VALUE,
                CallerLoudly, "no live allocation starts at %#lx", address);
  REQUIRE(std::ranges::count(kinds, allocation->kind), "another function frees %#lx", address);
  return allocation;
}

}  // namespace stand_in

using namespace stand_in;

CUresult cuMemGetInfo(size_t* available, size_t* total) {
  return enter(__func__, [&] {
    size_t used = the<AddressSpace>().usedBytes[current()->device];
    if (available) *available = deviceMemory - used;
    if (total) *total = deviceMemory;
  });
}

CUresult cuMemAlloc(CUdeviceptr* out, size_t size) {
  return enter(__func__, [&] {
    REQUIRE(out && size, "a null result or a size of 0");
    *out = the<AddressSpace>().allocate(Kind::Device, current(), size)->start;
  });
}

CUresult cuMemAllocManaged(CUdeviceptr* out, size_t size, unsigned flags) {
  return enter(__func__, [&] {
    REQUIRE(out && size, "a null result or a size of 0");
    REQUIRE(flags == CU_MEM_ATTACH_GLOBAL || flags == CU_MEM_ATTACH_HOST, "bad flags %#x", flags);
    *out = allocateOnHost(Kind::Managed, size, chargeManaged(current()->device, size));
  });
}

CUresult cuMemHostAlloc(void** out, size_t size, unsigned flags) {
  return enter(__func__, [&] {
    REQUIRE(out && flags < 8, "a null result or unknown flags %#x", flags);
    *out = size ? reinterpret_cast<void*>(allocateOnHost(Kind::Pinned, size)) : nullptr;
  });
}

CUresult cuMemFree(CUdeviceptr address) {
  return enter<Entry::Destroying>(__func__, [&] {
    current();
    if (!address) return;
    auto allocation = allocationToFree(address, {Kind::Device, Kind::Managed, Kind::Pooled});
    allocation->pool ? freePooledNow(allocation) : freeWhenIdle(allocation);
  });
}

CUresult cuMemFreeHost(void* pointer) {
  return enter<Entry::Destroying>(__func__, [&] {
    current();
    if (pointer)
      freeWhenIdle(allocationToFree(reinterpret_cast<uint64_t>(pointer), {Kind::Pinned}));
  });
}

CUresult cuMemHostRegister(void* pointer, size_t size, unsigned flags) {
  return enter(__func__, [&] {
    auto context = current();
    auto& space = the<AddressSpace>();
    auto start = reinterpret_cast<uint64_t>(pointer);
    REQUIRE(start && start + size > start && flags < 16, "an empty range or unknown flags");
    REQUIRE(!space.isDeviceAddress(start), "%p is a device address", pointer);
    auto overlap = space.overlapping(start, size);
    REFUSE_UNLESS(!overlap || overlap->kind == Kind::Registered, INVALID_VALUE, Nobody,
                  "the range overlaps memory that CUDA allocated");
    REFUSE_UNLESS(!overlap, HOST_MEMORY_ALREADY_REGISTERED, Nobody, "the range overlaps another");
    space.add({.kind = Kind::Registered,
               .start = start,
               .size = size,
               .context = context,
               .readOnly = (flags & CU_MEMHOSTREGISTER_READ_ONLY) != 0});
  });
}

CUresult cuMemHostUnregister(void* pointer) {
  return enter<Entry::Destroying>(__func__, [&] {
    current();
    auto& space = the<AddressSpace>();
    auto start = reinterpret_cast<uint64_t>(pointer);
    REFUSE_UNLESS(space.holding(start), HOST_MEMORY_NOT_REGISTERED, Caller, "%p is not registered",
                  pointer);
    auto allocation = allocationToFree(start, {Kind::Registered});
    drain(*allocation->context);
    space.allocations.erase(start);
    awaitStretch();
  });
}

CUresult cuMemGetAddressRange(CUdeviceptr* start, size_t* size, CUdeviceptr address) {
  return enter(__func__, [&] {
    current();
    auto allocation = the<AddressSpace>().holding(address);
    REFUSE_UNLESS(allocation && !allocation->released, NOT_FOUND, Nobody,
                  "no allocation holds %#llx", address);
    if (start) *start = allocation->start;
    if (size) *size = allocation->size;
  });
}

CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute* attributes, void** values,
                                CUdeviceptr address) {
  return enter(__func__, [&] {
    REQUIRE(count && attributes && values, "no attributes");
    for (unsigned i = 0; i < count; ++i) describe(address, attributes[i], values[i]);
  });
}
