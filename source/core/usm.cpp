#include "core/backend.hpp"
#include "core/event_callbacks.hpp"

namespace urchin {
namespace {

Status explain(Status failure, const UsmRequest& request, const Context& context) {
  const Device& device = request.device ? *request.device : context.devices()[0];
  const uint64_t limit = device.get<UR_DEVICE_INFO_MAX_MEM_ALLOC_SIZE>();
  if (request.size > limit && failure.code() != UR_RESULT_ERROR_UNSUPPORTED_FEATURE) {
    return std::move(failure)
        .withCode(UR_RESULT_ERROR_INVALID_USM_SIZE)
        .because("{} bytes exceed the largest allocation on {}, {} bytes", request.size,
                 device.name(), limit);
  }
  return std::move(failure).because("{} bytes of {} were asked for; {} has {} bytes in all",
                                    request.size, nameOf(request.type), device.name(),
                                    device.get<UR_DEVICE_INFO_GLOBAL_MEM_SIZE>());
}

}  // namespace

Result<void*> Usm::allocateAligned(const UsmRequest& request, void*& driverBase) {
  // What every driver honours.
  constexpr size_t kSureAlignment = 128;
  UsmRequest padded = request;
  if (request.alignment > kSureAlignment) {
    padded.alignment = kSureAlignment;
    padded.size = std::max(request.size, request.size + request.alignment - kSureAlignment);
  }
  auto memory = context_.allocateNative(padded);
  if (!memory.ok()) return explain(memory.status(), request, context_);
  driverBase = *memory;
  const uintptr_t mask = std::max<size_t>(request.alignment, 1) - 1;
  return static_cast<void*>(static_cast<char*>(driverBase) +
                            (-reinterpret_cast<uintptr_t>(driverBase) & mask));
}

Result<void*> Usm::allocate(const UsmRequest& request) {
  // Made first, so that running out of host memory leaks nothing.
  std::map<uintptr_t, Entry> spare{
      {0, {{request.type, nullptr, request.size, Ref(request.device)}}}};
  auto node = spare.extract(0);
  UR_TRY_ASSIGN(void* base, allocateAligned(request, node.mapped().driverBase));
  node.key() = reinterpret_cast<uintptr_t>(base);
  node.mapped().allocation.base = base;
  const std::lock_guard lock(mutex_);
  // An earlier entry is stale: the application freed it through the driver.
  entries_.erase(node.key());
  entries_.insert(std::move(node));
  return base;
}

Status Usm::release(void* driverBase) {
  std::unique_lock lock(mutex_);
  postponed_.push_back(driverBase);
  lock.unlock();
  return insideDriverCallback() ? Status() : freePostponed();
}

Status Usm::freePostponed() {
  std::unique_lock lock(mutex_);
  const std::vector<void*> blocks = std::move(postponed_);
  lock.unlock();
  if (blocks.empty()) return {};
  UR_TRY(context_.queues().awaitEarlierCommands());
  context_.awaitRetiredQueues();
  for (void* block : blocks) UR_TRY(context_.freeNative(block));
  return {};
}

Status Usm::free(void* pointer) {
  if (!pointer) return {};
  std::unique_lock lock(mutex_);
  const auto node = entries_.extract(reinterpret_cast<uintptr_t>(pointer));
  lock.unlock();
  if (node) return release(node.mapped().driverBase);
  const UsmAllocation found = find(pointer);
  if (found.base == pointer) return release(pointer);
  if (!found.base) {
    return fail(UR_RESULT_ERROR_INVALID_VALUE,
                "{} is not an allocation of this context, or was already freed", pointer);
  }
  return fail(UR_RESULT_ERROR_INVALID_VALUE, "{} is inside the allocation at {}, not its start",
              pointer, found.base);
}

UsmAllocation Usm::find(const void* pointer) {
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  std::unique_lock lock(mutex_);
  if (auto entry = entries_.upper_bound(address); entry != entries_.begin()) {
    --entry;
    if (address - entry->first < entry->second.allocation.size) return entry->second.allocation;
  }
  lock.unlock();
  return context_.findNative(pointer);
}

Status Usm::query(const void* pointer, ur_usm_alloc_info_t name,
                  const Reply<ur_usm_alloc_info_t>& reply) {
  const UsmAllocation found = find(pointer);
  switch (name) {
    case UR_USM_ALLOC_INFO_TYPE: return reply.with<UR_USM_ALLOC_INFO_TYPE>(found.type);
    case UR_USM_ALLOC_INFO_BASE_PTR: return reply.with<UR_USM_ALLOC_INFO_BASE_PTR>(found.base);
    case UR_USM_ALLOC_INFO_SIZE: return reply.with<UR_USM_ALLOC_INFO_SIZE>(found.size);
    case UR_USM_ALLOC_INFO_DEVICE:
      return reply.with<UR_USM_ALLOC_INFO_DEVICE>(handleOf(found.device.get()));
    default: return reply.unsupported();
  }
}

}  // namespace urchin
