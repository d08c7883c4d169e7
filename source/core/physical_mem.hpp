#pragma once

#include "core/object.hpp"

namespace urchin {

class PhysicalMemBase : public Object<PhysicalMem, ur_physical_mem_handle_t> {
 public:
  PhysicalMemBase(Context& context, Device& device, size_t size,
                  const ur_physical_mem_properties_t* properties);
  ~PhysicalMemBase();

  Device& device() const { return *device_; }
  size_t size() const { return size_; }
  Status query(ur_physical_mem_info_t name, const Reply<ur_physical_mem_info_t>& reply) const;

 private:
  Ref<Context> context_;
  Ref<Device> device_;
  size_t size_;
  ur_physical_mem_properties_t properties_;
};

}  // namespace urchin
