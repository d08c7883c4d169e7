// The query for a device's free memory. Only Sysman, Level Zero's management API, can answer it,
// and Sysman has its own driver and device handles.
#include "level_zero/backend.hpp"

namespace urchin {
namespace {

struct SysmanDevice {
  zes_device_handle_t card = nullptr;
  ze_bool_t isTile = false;
  uint32_t tile = 0;
};

Result<SysmanDevice> findSysmanDevice(ze_device_handle_t device,
                                      const ze_device_properties_t& properties) {
  // Where Sysman cannot be initialized separately, as under ZES_ENABLE_SYSMAN=1, it accepts the
  // core API's handles.
  const ze_result_t started = ZE_RESULT(zesInit, 0);
  if (started == ZE_RESULT_ERROR_UNSUPPORTED_FEATURE || started == ZE_RESULT_ERROR_UNINITIALIZED) {
    const bool isTile = properties.flags & ZE_DEVICE_PROPERTY_FLAG_SUBDEVICE;
    return SysmanDevice{device, isTile, properties.subdeviceId};
  }
  UR_TRY(ze::check(started, "zesInit"));
  UR_TRY_ASSIGN(const auto drivers,
                ze::enumerate<zes_driver_handle_t>([](uint32_t* count, zes_driver_handle_t* items) {
                  return ZE_CALL(zesDriverGet, count, items);
                }));
  Status status = ze::failure(ZE_RESULT_ERROR_UNINITIALIZED, "zesDriverGet");
  for (zes_driver_handle_t driver : drivers) {
    SysmanDevice found;
    status = ZE_CALL(zesDriverGetDeviceByUuidExp, driver, properties.uuid, &found.card,
                     &found.isTile, &found.tile);
    if (status.ok()) return found;
  }
  return status;
}

}  // namespace

Result<uint64_t> Device::freeMemory() const {
  UR_TRY_ASSIGN(const SysmanDevice sysman, findSysmanDevice(native_, facts_.general));
  UR_TRY_ASSIGN(const auto modules, ze::enumerate<zes_mem_handle_t>(
                                        ZE_ENUMERATOR(zesDeviceEnumMemoryModules, sysman.card)));
  // An integrated GPU may list none.
  if (modules.empty())
    return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE, "the driver lists no memory module");
  uint64_t free = 0;
  for (zes_mem_handle_t module : modules) {
    zes_mem_properties_t properties{ZES_STRUCTURE_TYPE_MEM_PROPERTIES};
    UR_TRY(ZE_CALL(zesMemoryGetProperties, module, &properties));
    if (sysman.isTile && properties.onSubdevice && properties.subdeviceId != sysman.tile) continue;
    zes_mem_state_t state{ZES_STRUCTURE_TYPE_MEM_STATE};
    UR_TRY(ZE_CALL(zesMemoryGetState, module, &state));
    free += state.free;
  }
  return std::min(free, get<UR_DEVICE_INFO_GLOBAL_MEM_SIZE>());
}

}  // namespace urchin
