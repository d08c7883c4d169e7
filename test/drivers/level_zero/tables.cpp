// How the loader and applications find the driver's functions.
#include "call.hpp"

namespace ze_driver {
namespace {

template <size_t Size>
struct Name {
  constexpr Name(const char (&name)[Size]) { std::copy_n(name, Size, text); }
  char text[Size]{};
};

Claims claimsOf(std::string_view, const auto&...) { return {}; }

Claims claimsOf(std::string_view name, ze_kernel_handle_t kernel, const auto&...) {
  return {name.starts_with("zeKernelSet") ? kernel : nullptr};
}

Claims claimsOf(std::string_view name, ze_command_list_handle_t list, const auto&...) {
  const bool changes = name.find("Append") != name.npos || name.ends_with("Close") ||
                       name.ends_with("Reset") || name.ends_with("Destroy");
  return {changes ? list : nullptr};
}

Claims claimsOf(std::string_view, ze_command_list_handle_t list, ze_kernel_handle_t kernel,
                const auto&...) {
  return {list, kernel};
}

template <Name name, auto body>
struct Entry;

template <Name name, class... Parameters, void (*body)(Parameters...)>
struct Entry<name, body> {
  static ze_result_t enter(Parameters... arguments) {
    const auto run = [&] { body(arguments...); };
    return call(name.text, claimsOf(name.text, arguments...), std::cref(run));
  }
};

bool offers(const char* function, uint32_t minor) {
  return minor <= settings().minorVersion() && !settings().hidden.contains(function);
}

/// An older loader's table ends before the slots that are newer than its version.
template <class Table>
ze_result_t fillTable(ze_api_version_t version, Table* slots) {
  if (!slots) return ZE_RESULT_ERROR_INVALID_NULL_POINTER;
  if (ZE_MAJOR_VERSION(version) != 1) return ZE_RESULT_ERROR_UNSUPPORTED_VERSION;
#define X(table, prefix, slot, minor)                                               \
  if constexpr (std::is_same_v<Table, ze_##table##_dditable_t>) {                   \
    if (version >= ZE_MAKE_VERSION(1, minor)) {                                     \
      slots->pfn##slot = offers("ze" #prefix #slot, minor)                          \
                             ? &Entry<"ze" #prefix #slot, &ze##prefix##slot>::enter \
                             : nullptr;                                             \
    }                                                                               \
  }
  ZE_DRIVER_FUNCTIONS(X)
#undef X
  return ZE_RESULT_SUCCESS;
}

}  // namespace

void zeDriverGetExtensionFunctionAddress(ze_driver_handle_t, const char* name, void** address) {
  const std::string_view wanted = &required(name);
  required(address) = nullptr;
#define OFFER(function)                            \
  if (wanted == #function && offers(#function, 0)) \
  *address = reinterpret_cast<void*>(&Entry<#function, &function>::enter)
  OFFER(zexDriverImportExternalPointer);
  OFFER(zexDriverReleaseImportedPointer);
  OFFER(zexDriverGetHostPointerBaseAddress);
  if (!settings().old) OFFER(zeIntelGetDriverVersionString);
#undef OFFER
  if (!*address) refuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "there is no function %s", name);
}

}  // namespace ze_driver

#define TABLE(Group, table)                                                 \
  ze_result_t zeGet##Group##ProcAddrTable(ze_api_version_t version,         \
                                          ze_##table##_dditable_t* slots) { \
    return ze_driver::fillTable(version, slots);                            \
  }
// Loader 1.8 passes over a driver that lacks any of the tool and management tables.
#define EMPTY_TABLE(getter)                                               \
  ZE_DLLEXPORT ze_result_t empty_##getter() asm(#getter "ProcAddrTable"); \
  ze_result_t empty_##getter() { return ZE_RESULT_SUCCESS; }

extern "C" {
TABLE(Global, global)
TABLE(Driver, driver)
TABLE(Device, device)
TABLE(Context, context)
TABLE(CommandQueue, command_queue)
TABLE(CommandList, command_list)
TABLE(CommandListExp, command_list_exp)
TABLE(Fence, fence)
TABLE(EventPool, event_pool)
TABLE(Event, event)
TABLE(Image, image)
TABLE(Sampler, sampler)
TABLE(Mem, mem)
TABLE(PhysicalMem, physical_mem)
TABLE(VirtualMem, virtual_mem)
TABLE(Module, module)
TABLE(ModuleBuildLog, module_build_log)
TABLE(Kernel, kernel)
TABLE(KernelExp, kernel_exp)

#define MANAGEMENT_TABLE(Group, table, fill)                                  \
  ze_result_t zesGet##Group##ProcAddrTable(ze_api_version_t version,          \
                                           zes_##table##_dditable_t* slots) { \
    if (version >= ZE_MAKE_VERSION(1, 9) && !ze_driver::settings().old) {     \
      fill;                                                                   \
    }                                                                         \
    return ZE_RESULT_SUCCESS;                                                 \
  }
#define SLOT(slot, function)                                                         \
  slots->pfn##slot = ze_driver::offers(#function, 0)                                 \
                         ? &ze_driver::Entry<#function, &ze_driver::function>::enter \
                         : nullptr
MANAGEMENT_TABLE(Global, global, SLOT(Init, zesInit))
MANAGEMENT_TABLE(Driver, driver, SLOT(Get, zesDriverGet))
MANAGEMENT_TABLE(DriverExp, driver_exp, SLOT(GetDeviceByUuidExp, zesDriverGetDeviceByUuidExp))
MANAGEMENT_TABLE(Device, device, SLOT(EnumMemoryModules, zesDeviceEnumMemoryModules))
MANAGEMENT_TABLE(Memory, memory, SLOT(GetProperties, zesMemoryGetProperties);
                 SLOT(GetState, zesMemoryGetState))

EMPTY_TABLE(zesGetDiagnostics)
EMPTY_TABLE(zesGetEngine)
EMPTY_TABLE(zesGetFabricPort)
EMPTY_TABLE(zesGetFan)
EMPTY_TABLE(zesGetFirmware)
EMPTY_TABLE(zesGetFrequency)
EMPTY_TABLE(zesGetLed)
EMPTY_TABLE(zesGetPerformanceFactor)
EMPTY_TABLE(zesGetPower)
EMPTY_TABLE(zesGetPsu)
EMPTY_TABLE(zesGetRas)
EMPTY_TABLE(zesGetScheduler)
EMPTY_TABLE(zesGetStandby)
EMPTY_TABLE(zesGetTemperature)
EMPTY_TABLE(zetGetCommandList)
EMPTY_TABLE(zetGetContext)
EMPTY_TABLE(zetGetDebug)
EMPTY_TABLE(zetGetDevice)
EMPTY_TABLE(zetGetKernel)
EMPTY_TABLE(zetGetMetricGroup)
EMPTY_TABLE(zetGetMetric)
EMPTY_TABLE(zetGetMetricQueryPool)
EMPTY_TABLE(zetGetMetricQuery)
EMPTY_TABLE(zetGetMetricStreamer)
EMPTY_TABLE(zetGetModule)
EMPTY_TABLE(zetGetTracerExp)
}
