#include "cuda/backend.hpp"

namespace urchin {

Status Context::createNative(std::vector<Ref<Device>> devices, Ref<Context>& context) {
  context = make<Context>(std::move(devices));
  return {};
}

Status Context::adoptNative(ur_native_handle_t handle, Handles<Device>,
                            const ur_context_native_properties_t*, Ref<Context>& context) {
  if (handle == 0) return fail(UR_RESULT_ERROR_INVALID_NULL_HANDLE, "the native handle is null");
  UR_TRY_ASSIGN(Device * device, Device::find(reinterpret_cast<CUcontext>(handle)));
  context = make<Context>(std::vector{Ref(device)});
  return {};
}

Status Context::nativeHandle(ur_native_handle_t& handle) {
  UR_TRY_ASSIGN(CUcontext primary, devices()[0].primaryContext());
  return storeNativeHandle(primary, handle);
}

Device& Context::anyDevice() const {
  const auto* active = std::find_if(devices().begin(), devices().end(), [](const Device* device) {
    return device->hasPrimaryContext();
  });
  return active == devices().end() ? devices()[0] : **active;
}

}  // namespace urchin
