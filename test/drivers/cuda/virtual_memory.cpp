// Address reservations, physical memory and the mappings between them.
#include <algorithm>

#include "memory.hpp"

namespace stand_in {
namespace {

struct Physical : Object {
  static constexpr const char* noun = "physical memory handle";
  static constexpr CudaStandInKind kind = CUDA_STAND_IN_PHYSICAL_HANDLES;
  static constexpr CUresult stale = CUDA_ERROR_INVALID_VALUE;

  int device = 0;
  Ref<Charge> charge;
  Ref<Storage> storage;
};

int deviceOf(const CUmemAllocationProp& properties) {
  REQUIRE(properties.type == CU_MEM_ALLOCATION_TYPE_PINNED, "the type must be pinned");
  REQUIRE(!properties.win32HandleMetaData, "Windows metadata must be null");
  return checkedDevice(properties.location);
}

std::vector<Ref<Allocation>> wholeMappings(uint64_t start, size_t size) {
  REQUIRE(start + size > start, "the range is empty");
  std::vector<Ref<Allocation>> mappings;
  for (uint64_t next = start; next != start + size; next = mappings.back()->end()) {
    auto mapping = the<AddressSpace>().holding(next);
    REQUIRE(mapping && mapping->kind == Allocation::Kind::Mapping, "%#lx is not mapped", next);
    REQUIRE(mapping->start == next && mapping->end() <= start + size,
            "the range covers only part of the mapping at %#lx", mapping->start);
    mappings.push_back(mapping);
  }
  return mappings;
}

}  // namespace
}  // namespace stand_in

using namespace stand_in;

CUresult cuMemGetAllocationGranularity(size_t* out, const CUmemAllocationProp* properties,
                                       CUmemAllocationGranularity_flags option) {
  return enter(__func__, [&] {
    deviceOf(at(properties));
    REQUIRE(option <= CU_MEM_ALLOC_GRANULARITY_RECOMMENDED, "unknown option %d", option);
    at(out) = granularity;
  });
}

CUresult cuMemAddressReserve(CUdeviceptr* out, size_t size, size_t alignment, CUdeviceptr hint,
                             unsigned long long flags) {
  return enter(__func__, [&] {
    REQUIRE(out && !flags, "a null result, or flags other than 0");
    REQUIRE(size && size % hostPage == 0 && hint % hostPage == 0,
            "the size %zu and the address %#llx must be whole pages", size, hint);
    REQUIRE((alignment & (alignment - 1)) == 0, "alignment %zu is no power of two", alignment);
    *out = the<AddressSpace>().reserve(size, std::max(alignment, granularity));
    the<AddressSpace>().reservations[*out] = size;
  });
}

CUresult cuMemAddressFree(CUdeviceptr start, size_t size) {
  return enter<Entry::Destroying>(__func__, [&] {
    auto& reservations = the<AddressSpace>().reservations;
    auto found = reservations.find(start);
    REFUSE_UNLESS(found != reservations.end(), INVALID_VALUE, CallerLoudly,
                  "no reservation starts at %#llx", start);
    REQUIRE(found->second == size, "the reservation has %zu bytes, not %zu", found->second, size);
    REQUIRE(!the<AddressSpace>().overlapping(start, size),
            "part of the reservation is still mapped");
    reservations.erase(found);
  });
}

CUresult cuMemCreate(CUmemGenericAllocationHandle* out, size_t size,
                     const CUmemAllocationProp* properties, unsigned long long flags) {
  return enter(__func__, [&] {
    int device = deviceOf(at(properties));
    REQUIRE(out && !flags, "a null result, or flags other than 0");
    REQUIRE(size && size % granularity == 0, "%zu is no multiple of the granularity", size);
    auto charge = std::make_shared<Charge>(device, size);
    auto storage = std::make_shared<Storage>(size);
    auto physical = create<Physical>();
    physical->device = device;
    physical->charge = charge;
    physical->storage = storage;
    give(*out, *physical);
  });
}

CUresult cuMemRelease(CUmemGenericAllocationHandle handle) {
  return enter<Entry::Destroying>(__func__, [&] { destroy(*find<Physical>(handle)); });
}

CUresult cuMemMap(CUdeviceptr start, size_t size, size_t offset,
                  CUmemGenericAllocationHandle handle, unsigned long long flags) {
  return enter(__func__, [&] {
    auto physical = find<Physical>(handle);
    auto& space = the<AddressSpace>();
    REQUIRE(!flags, "the flags must be 0");
    REQUIRE(size && (start | size | offset) % granularity == 0,
            "the address, size and offset must be multiples of the granularity");
    REFUSE_UNLESS(offset == 0, NOT_SUPPORTED, Caller, "the offset must be 0");
    REFUSE_UNLESS(size == physical->charge->bytes(), NOT_SUPPORTED, Caller,
                  "%zu bytes are not all of the physical memory", size);
    const auto* reservation = rangeHolding(space.reservations, start);
    REQUIRE(reservation && size <= reservation->first + reservation->second - start,
            "%zu bytes at %#llx are not within one reservation", size, start);
    REQUIRE(!space.overlapping(start, size), "part of the range is already mapped");
    space.add({.kind = Allocation::Kind::Mapping,
               .start = start,
               .size = size,
               .device = physical->device,
               .storage = physical->storage,
               .charge = physical->charge,
               .access = std::make_shared<Access>()});
  });
}

CUresult cuMemUnmap(CUdeviceptr start, size_t size) {
  return enter<Entry::Destroying>(__func__, [&] {
    for (const auto& mapping : wholeMappings(start, size))
      the<AddressSpace>().allocations.erase(mapping->start);
  });
}

CUresult cuMemSetAccess(CUdeviceptr start, size_t size, const CUmemAccessDesc* grants,
                        size_t count) {
  return enter(__func__, [&] {
    REQUIRE(grants && count, "no access is described");
    auto mappings = wholeMappings(start, size);
    for (const CUmemAccessDesc& grant : std::span(grants, count)) {
      REQUIRE(grant.flags <= CU_MEM_ACCESS_FLAGS_PROT_READ ||
                  grant.flags == CU_MEM_ACCESS_FLAGS_PROT_READWRITE,
              "unknown access %d", grant.flags);
      for (const auto& mapping : mappings)
        (*mapping->access)[checkedDevice(grant.location)] = grant.flags;
    }
  });
}

CUresult cuMemGetAccess(unsigned long long* out, const CUmemLocation* location,
                        CUdeviceptr address) {
  return enter(__func__, [&] {
    int device = checkedDevice(at(location));
    auto mapping = the<AddressSpace>().holding(address);
    REFUSE_UNLESS(mapping && mapping->kind == Allocation::Kind::Mapping, INVALID_VALUE, Nobody,
                  "%#llx is not mapped", address);
    at(out) = (*mapping->access)[device];
  });
}
