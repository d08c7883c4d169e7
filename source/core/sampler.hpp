#pragma once

#include "core/object.hpp"

namespace urchin {

class SamplerBase : public Object<Sampler, ur_sampler_handle_t> {
 public:
  SamplerBase(Context& context, const ur_sampler_desc_t& desc);
  ~SamplerBase();

  Status query(ur_sampler_info_t name, const Reply<ur_sampler_info_t>& reply) const;

 private:
  Ref<Context> context_;
  ur_sampler_desc_t desc_;
};

}  // namespace urchin
