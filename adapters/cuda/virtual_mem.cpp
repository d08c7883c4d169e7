// Virtual memory: reserving addresses, mapping physical memory, and setting access.
#include <map>

#include "base/on_exit.hpp"
#include "cuda/backend.hpp"

namespace urchin {
namespace {

CUmemAllocationProp allocationPropertiesFor(const Device& device) {
  CUmemAllocationProp properties{};
  properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
  properties.location = {.type = CU_MEM_LOCATION_TYPE_DEVICE, .id = device.native()};
  return properties;
}

Result<size_t> granularity(const Device& device, CUmemAllocationGranularity_flags kind =
                                                     CU_MEM_ALLOC_GRANULARITY_MINIMUM) {
  const CUmemAllocationProp properties = allocationPropertiesFor(device);
  size_t bytes = 0;
  UR_TRY(CU_CALL(cuMemGetAllocationGranularity, &bytes, &properties, kind));
  return bytes;
}

Status explainRange(Status status, const Device& device, const void* start, size_t size) {
  if (status.ok()) return status;
  return std::move(status).because("the range is {} bytes at {}, and the granularity is {}", size,
                                   start, granularity(device).valueOr(0));
}

/// Records which device's physical memory backs each mapped range.
class MappedRanges {
 public:
  struct Part {
    CUdeviceptr start;
    size_t size;
    Device* device;
  };

  void add(const Part& part) {
    const std::lock_guard lock(mutex_);
    parts_.insert_or_assign(part.start + part.size, part);
  }

  void remove(CUdeviceptr start, size_t size) {
    const std::lock_guard lock(mutex_);
    parts_.erase(parts_.upper_bound(start), parts_.upper_bound(start + size));
  }

  /// Splits a range at the boundaries of its mappings. Fails unless the whole range is mapped.
  Result<std::vector<Part>> partsOf(const void* pointer, size_t size) {
    const std::lock_guard lock(mutex_);
    std::vector<Part> found;
    CUdeviceptr at = addressOf(pointer);
    for (size_t left = std::max<size_t>(size, 1); left != 0;) {
      const auto next = parts_.upper_bound(at);
      if (next == parts_.end() || next->second.start > at)
        return fail(UR_RESULT_ERROR_INVALID_VALUE, "nothing is mapped at {}", pointerTo(at));
      found.push_back({at, std::min<size_t>(left, next->first - at), next->second.device});
      at += found.back().size;
      left -= found.back().size;
    }
    return found;
  }

 private:
  std::mutex mutex_;
  /// The key is the range's end address.
  std::map<CUdeviceptr, Part> parts_;
};

}  // namespace

PhysicalMem::~PhysicalMem() {
  // The driver keeps the memory for as long as it is mapped.
  if (native_) cu::runCleanup(device(), [&] { return CU_CALL(cuMemRelease, native_); });
}

Status PhysicalMem::create(Context& context, Device& device, size_t size,
                           const ur_physical_mem_properties_t* properties,
                           Ref<PhysicalMem>& memory) {
  UR_TRY(context.require(device));
  CU_ENTER(device);
  UR_TRY_ASSIGN(const size_t unit, granularity(device));
  UR_TRY(checkSize(size, unit));
  Ref<PhysicalMem> made = make<PhysicalMem>(context, device, size, properties);
  const CUmemAllocationProp native = allocationPropertiesFor(device);
  UR_TRY(CU_CALL(cuMemCreate, &made->native_, size, &native, 0)
             .because("{} bytes were asked for", size));
  memory = std::move(made);
  return {};
}

Status VirtualMem::queryGranularity(Context& context, Device* device, size_t,
                                    ur_virtual_mem_granularity_info_t name,
                                    const Reply<ur_virtual_mem_granularity_info_t>& reply) {
  const auto kind = name == UR_VIRTUAL_MEM_GRANULARITY_INFO_MINIMUM
                        ? CU_MEM_ALLOC_GRANULARITY_MINIMUM
                        : CU_MEM_ALLOC_GRANULARITY_RECOMMENDED;
  return answerGranularity(context, device, name, reply,
                           [&](const Device& each) { return granularity(each, kind); });
}

Status VirtualMem::reserve(Context& context, const void* hint, size_t size, void*& start) {
  UR_TRY(checkSpan(nullptr, size));
  CU_ENTER(context.anyDevice());
  CUdeviceptr address = 0;
  UR_TRY(explainRange(CU_CALL(cuMemAddressReserve, &address, size, 0, addressOf(hint), 0),
                      context.anyDevice(), hint, size));
  start = pointerTo(address);
  return {};
}

Status VirtualMem::free(Context& context, const void* start, size_t size) {
  UR_TRY(checkSpan(start, size));
  CU_ENTER(context.anyDevice());
  return explainRange(CU_CALL_UNLESS_SHUT_DOWN(cuMemAddressFree, addressOf(start), size),
                      context.anyDevice(), start, size);
}

Status VirtualMem::map(Context& context, const void* start, size_t size, PhysicalMem& memory,
                       size_t offset, Access access) {
  UR_TRY(checkSpan(start, size));
  UR_TRY(memory.checkRange(offset, size));
  if (size != memory.size()) {
    return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE,
                "CUDA maps physical memory only as a whole, and {} of its {} bytes were asked for, "
                "at offset {}",
                size, memory.size(), offset);
  }
  CU_ENTER(memory.device());
  UR_TRY(explainRange(CU_CALL(cuMemMap, addressOf(start), size, 0, memory.native(), 0),
                      memory.device(), start, size));
  OnExit undo(
      [&] { cu::runCleanup(memory.device(), [&] { return unmap(context, start, size); }); });
  forever<MappedRanges>().add({addressOf(start), size, &memory.device()});
  UR_TRY(setAccess(context, start, size, access));
  undo.cancel();
  return {};
}

Status VirtualMem::unmap(Context& context, const void* start, size_t size) {
  UR_TRY(checkSpan(start, size));
  CU_ENTER(context.anyDevice());
  UR_TRY(explainRange(CU_CALL_UNLESS_SHUT_DOWN(cuMemUnmap, addressOf(start), size),
                      context.anyDevice(), start, size));
  forever<MappedRanges>().remove(addressOf(start), size);
  return {};
}

Status VirtualMem::setAccess(Context& context, const void* start, size_t size, Access access) {
  UR_TRY(checkSpan(start, size));
  const CUmemAccess_flags flags =
      access & UR_VIRTUAL_MEM_ACCESS_FLAG_READ_WRITE  ? CU_MEM_ACCESS_FLAGS_PROT_READWRITE
      : access & UR_VIRTUAL_MEM_ACCESS_FLAG_READ_ONLY ? CU_MEM_ACCESS_FLAGS_PROT_READ
                                                      : CU_MEM_ACCESS_FLAGS_PROT_NONE;
  UR_TRY_ASSIGN(const auto parts, forever<MappedRanges>().partsOf(start, size));
  for (const MappedRanges::Part& part : parts) {
    // Every device of the context that can reach the memory gets the access.
    std::vector<CUmemAccessDesc> users;
    for (const Device* device : context.devices()) {
      UR_TRY_ASSIGN(const bool isPeer,
                    device->hasPeerAccess(*part.device, UR_EXP_PEER_INFO_UR_PEER_ACCESS_SUPPORT));
      if (isPeer || device == part.device)
        users.push_back({{.type = CU_MEM_LOCATION_TYPE_DEVICE, .id = device->native()}, flags});
    }
    CU_ENTER(*part.device);
    UR_TRY(explainRange(CU_CALL(cuMemSetAccess, part.start, part.size, users.data(), users.size()),
                        *part.device, start, size));
  }
  return {};
}

Status VirtualMem::query(Context&, const void* start, size_t size, ur_virtual_mem_info_t name,
                         const Reply<ur_virtual_mem_info_t>& reply) {
  UR_TRY(checkSpan(start, size));
  if (name != UR_VIRTUAL_MEM_INFO_ACCESS_MODE) return reply.unsupported();
  UR_TRY_ASSIGN(const auto parts, forever<MappedRanges>().partsOf(start, size));
  CU_ENTER(*parts[0].device);
  const CUmemLocation owner = allocationPropertiesFor(*parts[0].device).location;
  unsigned long long flags = 0;
  UR_TRY(CU_CALL(cuMemGetAccess, &flags, &owner, addressOf(start)));
  const Access access =
      flags == CU_MEM_ACCESS_FLAGS_PROT_READWRITE ? UR_VIRTUAL_MEM_ACCESS_FLAG_READ_WRITE
      : flags == CU_MEM_ACCESS_FLAGS_PROT_READ    ? UR_VIRTUAL_MEM_ACCESS_FLAG_READ_ONLY
                                                  : 0;
  return reply.with<UR_VIRTUAL_MEM_INFO_ACCESS_MODE>(access);
}

}  // namespace urchin
