// An OpenCL buffer, sub-buffer or image.
#pragma once

#include "core/memory/mem.hpp"
#include "opencl/context.hpp"

namespace urchin {

class Mem final : public MemBase, public cl::Wraps<cl_mem> {
 public:
  Mem(Context& context, Layout layout, cl::Owned<cl_mem> native)
      : MemBase(context, std::move(layout)), Wraps(std::move(native)) {}

  static Status createBuffer(Context& context, ur_mem_flags_t flags, size_t size,
                             const ur_buffer_properties_t* properties, Ref<Mem>& buffer);
  static Status createImage(Context& context, ur_mem_flags_t flags, const ur_image_format_t& format,
                            const ur_image_desc_t& desc, void* host, Ref<Mem>& image);
  Status createPart(Layout layout, Ref<Mem>& part) const;

  static Status adoptBuffer(ur_native_handle_t handle, Context& context,
                            const ur_mem_native_properties_t* properties, Ref<Mem>& buffer);
  static Status adoptImage(ur_native_handle_t handle, Context& context,
                           const ur_image_format_t& format, const ur_image_desc_t& desc,
                           const ur_mem_native_properties_t* properties, Ref<Mem>& image);
  Status exportNative(Device*, ur_native_handle_t& handle) const {
    context().expose();
    return storeNative(handle);
  }

  Status describeImage(ur_image_info_t name, const Reply<ur_image_info_t>& reply) const;
};

}  // namespace urchin
