// A UR sampler, which has one driver sampler for each card.
#pragma once

#include <map>

#include "core/memory/sampler.hpp"
#include "level_zero/native_context.hpp"

namespace urchin {

class Sampler final : public SamplerBase {
 public:
  Sampler(Context& context, const ur_sampler_desc_t& desc);
  ~Sampler();

  static Status createNative(Context& context, const ur_sampler_desc_t& desc,
                             Ref<Sampler>& sampler);
  static Status adopt(ur_native_handle_t, Context&, const ur_sampler_native_properties_t*,
                      Ref<Sampler>&) {
    return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE,
                "Level Zero cannot say what modes a sampler has");
  }
  Status exportNative(ur_native_handle_t& handle);

  /// A Level Zero sampler belongs to one device, so this creates the card's sampler on first use.
  Result<ze_sampler_handle_t> nativeOn(const Device& device);

 private:
  struct Natives {
    ~Natives();

    ze::NativeContextPtr context;
    std::map<ze_device_handle_t, ze_sampler_handle_t> byDevice;
  };

  std::mutex mutex_;
  std::shared_ptr<Natives> natives_ = std::make_shared<Natives>();
};

}  // namespace urchin
