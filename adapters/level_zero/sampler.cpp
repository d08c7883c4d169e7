#include "level_zero/backend.hpp"

namespace urchin {
namespace {

ze_sampler_address_mode_t modeOf(ur_sampler_addressing_mode_t mode) {
  switch (mode) {
    case UR_SAMPLER_ADDRESSING_MODE_CLAMP_TO_EDGE: return ZE_SAMPLER_ADDRESS_MODE_CLAMP;
    case UR_SAMPLER_ADDRESSING_MODE_CLAMP: return ZE_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER;
    case UR_SAMPLER_ADDRESSING_MODE_REPEAT: return ZE_SAMPLER_ADDRESS_MODE_REPEAT;
    case UR_SAMPLER_ADDRESSING_MODE_MIRRORED_REPEAT: return ZE_SAMPLER_ADDRESS_MODE_MIRROR;
    default: return ZE_SAMPLER_ADDRESS_MODE_NONE;
  }
}

}  // namespace

Sampler::Natives::~Natives() {
  for (const auto& [device, sampler] : byDevice) {
    if (sampler) ZE_DISPOSE(zeSamplerDestroy, sampler);
  }
}

Sampler::Sampler(Context& context, const ur_sampler_desc_t& desc) : SamplerBase(context, desc) {
  natives_->context = context.nativeContext();
}
Sampler::~Sampler() { context().queues().keepUntilDone(std::move(natives_)); }

Status Sampler::createNative(Context& context, const ur_sampler_desc_t& desc,
                             Ref<Sampler>& sampler) {
  Ref<Sampler> made = make<Sampler>(context, desc);
  UR_TRY(made->nativeOn(context.devices()[0]).takeStatus());
  sampler = std::move(made);
  return {};
}

Status Sampler::exportNative(ur_native_handle_t& handle) {
  UR_TRY_ASSIGN(ze_sampler_handle_t native, nativeOn(context().devices()[0]));
  return storeNativeHandle(native, handle);
}

Result<ze_sampler_handle_t> Sampler::nativeOn(const Device& device) {
  const std::lock_guard lock(mutex_);
  ze_sampler_handle_t& native = natives_->byDevice[device.root().native()];
  if (native) return native;
  const ze_sampler_desc_t wanted{
      ZE_STRUCTURE_TYPE_SAMPLER_DESC, nullptr, modeOf(desc().addressingMode),
      desc().filterMode == UR_SAMPLER_FILTER_MODE_LINEAR ? ZE_SAMPLER_FILTER_MODE_LINEAR
                                                         : ZE_SAMPLER_FILTER_MODE_NEAREST,
      desc().normalizedCoords};
  UR_TRY(ZE_CALL(zeSamplerCreate, context().native(), device.root().native(), &wanted, &native));
  return native;
}

}  // namespace urchin
