#include "core/physical_mem.hpp"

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

}  // namespace urchin
