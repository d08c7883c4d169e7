// An OpenCL sampler.
#pragma once

#include "core/memory/sampler.hpp"
#include "opencl/context.hpp"

namespace urchin {

class Sampler final : public SamplerBase, public cl::Wraps<cl_sampler> {
 public:
  Sampler(Context& context, const ur_sampler_desc_t& desc, cl::Owned<cl_sampler> native)
      : SamplerBase(context, desc), Wraps(std::move(native)) {}

  static Status createNative(Context& context, const ur_sampler_desc_t& desc,
                             Ref<Sampler>& sampler);
  static Status adopt(ur_native_handle_t handle, Context& context,
                      const ur_sampler_native_properties_t* properties, Ref<Sampler>& sampler);
  Status exportNative(ur_native_handle_t& handle) const {
    context().expose();
    return storeNative(handle);
  }
};

}  // namespace urchin
