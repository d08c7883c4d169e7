// As much of the management API as tells free memory. Each tile has one memory module.
#include <array>

#include "devices.hpp"

namespace ze_driver {
namespace {

Device& ownerOf(zes_mem_handle_t module) {
  return deviceOf(reinterpret_cast<ze_device_handle_t>(module));
}

}  // namespace

void zesInit(zes_init_flags_t) {
  if (const char* early = std::getenv("ZES_ENABLE_SYSMAN"); early && std::string_view(early) == "1")
    refuse(ZE_RESULT_ERROR_UNSUPPORTED_FEATURE, "the core has started the management API");
}

void zesDriverGet(uint32_t* count, zes_driver_handle_t* drivers) {
  ze_driver::zeDriverGet(count, drivers);
}

void zesDriverGetDeviceByUuidExp(zes_driver_handle_t driver, zes_uuid_t uuid,
                                 zes_device_handle_t* card, ze_bool_t* isTile, uint32_t* tile) {
  std::array<ze_device_handle_t, 8> listed{};
  uint32_t count = listed.size();
  ze_driver::zeDeviceGet(driver, &count, listed.data());
  for (uint32_t i = 0; i < count; ++i) {
    Device& device = deviceOf(listed.at(i));
    if (device.card != uuid.id[14]) continue;
    required(card) = (device.root ? *device.root : device).handle();
    required(isTile) = uuid.id[15] != 0;
    required(tile) = *isTile ? uuid.id[15] - 1 : 0;
    return;
  }
  refuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "no device has that UUID");
}

void zesDeviceEnumMemoryModules(zes_device_handle_t handle, uint32_t* count,
                                zes_mem_handle_t* modules) {
  Device& card = deviceOf(handle);
  const auto owners = card.tiles.empty() ? std::vector{&card} : card.tiles;
  const size_t wanted = answerCount(count, modules, owners.size());
  for (size_t i = 0; i < wanted; ++i) modules[i] = reinterpret_cast<zes_mem_handle_t>(owners[i]);
}

void zesMemoryGetProperties(zes_mem_handle_t module, zes_mem_properties_t* properties) {
  const Device& owner = ownerOf(module);
  required(properties).onSubdevice = owner.root != nullptr;
  properties->subdeviceId = owner.tile;
  properties->physicalSize = owner.memory;
}

void zesMemoryGetState(zes_mem_handle_t module, zes_mem_state_t* state) {
  const Device& owner = ownerOf(module);
  required(state).size = owner.memory;
  state->free = owner.memory - owner.memoryUsed;
}

}  // namespace ze_driver
