#include "core/backend.hpp"

namespace urchin {

SamplerBase::SamplerBase(Context& context, const ur_sampler_desc_t& desc)
    : context_(context), desc_(desc) {}
SamplerBase::~SamplerBase() = default;

Status SamplerBase::create(Context& context, const ur_sampler_desc_t& desc, Ref<Sampler>& sampler) {
  if (isEnumerator(desc.addressingMode) && isEnumerator(desc.filterMode))
    return Sampler::createNative(context, desc, sampler);
  return fail(UR_RESULT_ERROR_INVALID_ENUMERATION, "there is no sampler with modes {} and {}",
              nameOf(desc.addressingMode), nameOf(desc.filterMode));
}

Status SamplerBase::query(ur_sampler_info_t name, const Reply<ur_sampler_info_t>& reply) const {
  switch (name) {
    case UR_SAMPLER_INFO_REFERENCE_COUNT:
      return reply.with<UR_SAMPLER_INFO_REFERENCE_COUNT>(references());
    case UR_SAMPLER_INFO_CONTEXT:
      return reply.with<UR_SAMPLER_INFO_CONTEXT>(handleOf(context_.get()));
    case UR_SAMPLER_INFO_NORMALIZED_COORDS:
      return reply.with<UR_SAMPLER_INFO_NORMALIZED_COORDS>(desc_.normalizedCoords);
    case UR_SAMPLER_INFO_ADDRESSING_MODE:
      return reply.with<UR_SAMPLER_INFO_ADDRESSING_MODE>(desc_.addressingMode);
    case UR_SAMPLER_INFO_FILTER_MODE:
      return reply.with<UR_SAMPLER_INFO_FILTER_MODE>(desc_.filterMode);
    default: return reply.unsupported();
  }
}

}  // namespace urchin
