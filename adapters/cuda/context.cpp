#include "cuda/backend.hpp"

namespace urchin {

Context::Context(std::vector<Ref<Device>> devices)
    : ContextBase(std::move(devices), nullptr), registration_(this, *this) {}

Status Context::create(Handles<Device> devices, const ur_context_properties_t*,
                       Ref<Context>& context) {
  destroyPostponed();
  UR_TRY_ASSIGN(auto members, checkedDevices(devices));
  context = make<Context>(std::move(members));
  return {};
}

Status Context::adopt(ur_native_handle_t handle, Adapter&, Handles<Device>,
                      const ur_context_native_properties_t*, Ref<Context>& context) {
  if (handle == 0) return fail(UR_RESULT_ERROR_INVALID_NULL_HANDLE, "the native handle is null");
  UR_TRY_ASSIGN(Device * device, Device::find(reinterpret_cast<CUcontext>(handle)));
  context = make<Context>(std::vector{Ref(device)});
  context->expose();
  return {};
}

Status Context::exportNative(ur_native_handle_t& handle) {
  UR_TRY_ASSIGN(CUcontext primary, devices()[0].primaryContext());
  expose();
  return giveNative(primary, handle);
}

Device& Context::anyDevice() const {
  const auto* active = std::find_if(devices().begin(), devices().end(), [](const Device* device) {
    return device->hasPrimaryContext();
  });
  return active == devices().end() ? devices()[0] : **active;
}

}  // namespace urchin
