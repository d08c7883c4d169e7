// What the samplers of all adapters share.
#pragma once

#include "core/object/object.hpp"

namespace urchin {

class SamplerBase : public Object<Sampler, ur_sampler_handle_t> {
 public:
  SamplerBase(Context& context, const ur_sampler_desc_t& desc);
  ~SamplerBase();

  static Status create(Context& context, const ur_sampler_desc_t& desc, Ref<Sampler>& sampler);

  Context& context() const { return *context_; }
  const ur_sampler_desc_t& desc() const { return desc_; }
  Status query(ur_sampler_info_t name, const Reply<ur_sampler_info_t>& reply) const;

 private:
  Ref<Context> context_;
  ur_sampler_desc_t desc_;
};

}  // namespace urchin
