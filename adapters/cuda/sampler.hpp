// The UR sampler.
#pragma once

#include "core/memory/sampler.hpp"
#include "cuda/driver.hpp"

namespace urchin {

/// The compiler's image functions sample in software, and take a sampler as a 32-bit number of
/// flags.
class Sampler final : public SamplerBase {
 public:
  Sampler(Context& context, const ur_sampler_desc_t& desc)
      : SamplerBase(context, desc), bits_(bitsOf(desc)) {}

  static Status createNative(Context& context, const ur_sampler_desc_t& desc,
                             Ref<Sampler>& sampler) {
    sampler = make<Sampler>(context, desc);
    return {};
  }
  static Status adopt(ur_native_handle_t, Context&, const ur_sampler_native_properties_t*,
                      Ref<Sampler>&) {
    return cu::unsupported("native samplers");
  }
  static Status exportNative(ur_native_handle_t&) { return cu::unsupported("native samplers"); }

  uint32_t bits() const { return bits_; }

 private:
  static uint32_t bitsOf(const ur_sampler_desc_t& desc) {
    // Bit 0 means normalized coordinates. Leave it clear for the repeating modes: they scale
    // coordinates themselves, and DPC++ would scale them a second time.
    const bool repeats = desc.addressingMode == UR_SAMPLER_ADDRESSING_MODE_REPEAT ||
                         desc.addressingMode == UR_SAMPLER_ADDRESSING_MODE_MIRRORED_REPEAT;
    return uint32_t{desc.normalizedCoords && !repeats} | uint32_t{desc.filterMode} << 1 |
           uint32_t{desc.addressingMode} << 2;
  }

  uint32_t bits_;
};

}  // namespace urchin
