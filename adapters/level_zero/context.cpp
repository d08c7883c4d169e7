#include "base/on_exit.hpp"
#include "level_zero/backend.hpp"

namespace urchin {

Context::Context(std::vector<Ref<Device>> devices, Context* olderHandle,
                 ze::NativeContextPtr nativeContext)
    : ContextBase(std::move(devices), nativeContext->handle(), olderHandle),
      nativeContext_(std::move(nativeContext)) {
  for (const Device* user : this->devices()) {
    for (const Device* owner : this->devices()) hasUnreachablePeers_ |= !user->copiesFrom(*owner);
  }
}

bool Context::usesCounterEvents(const Device& device) const {
  // An event's counter is in one card's memory, where every card that waits must be able to read
  // it.
  return platform().abilities().counterEvents && !device.quirks().avoidCounterEvents &&
         !hasUnreachablePeers_;
}

bool Context::keepsBuffersOnHost() const {
  return devices().size() == 1 && devices()[0].facts().isIntegrated();
}

Device* Context::findUnreachableOwner(const Device& user, uintptr_t address) {
  const UsmAllocation found = usm().find(pointerTo(address));
  const bool isUnreachable =
      found.type == UR_USM_TYPE_DEVICE && found.device && !user.copiesFrom(*found.device);
  return isUnreachable ? found.device : nullptr;
}

Status Context::createNative(std::vector<Ref<Device>> devices, Ref<Context>& context) {
  const ze_context_desc_t desc{ZE_STRUCTURE_TYPE_CONTEXT_DESC};
  ze_context_handle_t native = nullptr;
  UR_TRY(ZE_CALL(zeContextCreate, devices[0]->platform().native(), &desc, &native));
  OnExit destroy([&] { ZE_DISPOSE(zeContextDestroy, native); });
  context = make<Context>(std::move(devices), nullptr,
                          std::make_shared<ze::NativeContext>(native, false));
  destroy.cancel();
  context->nativeContext_->owned = true;
  return {};
}

Status Context::adoptNative(ur_native_handle_t handle, Handles<Device> devices,
                            const ur_context_native_properties_t* properties,
                            Ref<Context>& context) {
  UR_TRY_ASSIGN(ze_context_handle_t native, ze::nativeFrom<ze_context_handle_t>(handle));
  UR_TRY_ASSIGN(auto members, checkedDevices(devices));
  const Ref<Context> olderHandle = findByNative(native);
  context = make<Context>(std::move(members), olderHandle.get(),
                          olderHandle ? olderHandle->nativeContext_
                                      : std::make_shared<ze::NativeContext>(native, false));
  if (ownsNative(properties)) context->nativeContext_->owned = true;
  return {};
}

Status Context::nativeHandle(ur_native_handle_t& handle) {
  return storeNativeHandle(native(), handle);
}

}  // namespace urchin
