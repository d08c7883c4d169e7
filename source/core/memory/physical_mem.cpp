#include "core/memory/physical_mem.hpp"

#include "base/extent.hpp"
#include "core/backend.hpp"

namespace urchin {

PhysicalMemBase::PhysicalMemBase(Context& context, Device& device, size_t size,
                                 const ur_physical_mem_properties_t* properties)
    : context_(context),
      device_(device),
      size_(size),
      properties_{UR_STRUCTURE_TYPE_PHYSICAL_MEM_PROPERTIES, nullptr,
                  properties ? properties->flags : 0} {}
PhysicalMemBase::~PhysicalMemBase() = default;

Status PhysicalMemBase::query(ur_physical_mem_info_t name,
                              const Reply<ur_physical_mem_info_t>& reply) const {
  switch (name) {
    case UR_PHYSICAL_MEM_INFO_CONTEXT:
      return reply.with<UR_PHYSICAL_MEM_INFO_CONTEXT>(handleOf(context_.get()));
    case UR_PHYSICAL_MEM_INFO_DEVICE:
      return reply.with<UR_PHYSICAL_MEM_INFO_DEVICE>(handleOf(device_.get()));
    case UR_PHYSICAL_MEM_INFO_SIZE: return reply.with<UR_PHYSICAL_MEM_INFO_SIZE>(size_);
    case UR_PHYSICAL_MEM_INFO_PROPERTIES:
      return reply.with<UR_PHYSICAL_MEM_INFO_PROPERTIES>(properties_);
    case UR_PHYSICAL_MEM_INFO_REFERENCE_COUNT:
      return reply.with<UR_PHYSICAL_MEM_INFO_REFERENCE_COUNT>(references());
    default: return reply.unsupported();
  }
}

Status PhysicalMemBase::checkSize(size_t size, size_t granularity) {
  UR_TRY(checkAddressable(size));
  if (size != 0 && granularity != 0 && size % granularity == 0) return {};
  return fail(UR_RESULT_ERROR_INVALID_SIZE,
              "{} bytes are not a positive multiple of the granularity, {}", size, granularity);
}

Status PhysicalMemBase::checkRange(size_t offset, size_t bytes) const {
  if (fitsIn(size_, offset, bytes)) return {};
  return fail(UR_RESULT_ERROR_INVALID_SIZE,
              "{} bytes at offset {} exceed the {} bytes of physical memory", bytes, offset, size_);
}

Status VirtualMem::checkSpan(const void* start, size_t size) {
  UR_TRY(checkAddressable(size));
  if (fitsIn(UINTPTR_MAX, reinterpret_cast<uintptr_t>(start), size)) return {};
  return fail(UR_RESULT_ERROR_INVALID_SIZE, "{} bytes at {} run past the last address", size,
              start);
}

Status VirtualMem::answerGranularity(
    Context& context, Device* device, ur_virtual_mem_granularity_info_t name,
    const Reply<ur_virtual_mem_granularity_info_t>& reply,
    const std::function<Result<size_t>(const Device&)>& granularityOf) {
  if (!isEnumerator(name)) return reply.unsupported();
  if (device) UR_TRY(context.require(*device));
  size_t largest = 0;
  for (const Device* each : device ? Handles<Device>(&device, 1) : context.devices()) {
    UR_TRY_ASSIGN(const size_t bytes, granularityOf(*each));
    largest = std::max(largest, bytes);
  }
  return reply.withNumber(largest, sizeof(size_t));
}

}  // namespace urchin
