#include "loader/missing_devices.hpp"

#include <algorithm>

#include "base/installation/device_numbering.hpp"
#include "base/installation/diagnosis.hpp"
#include "base/os/library.hpp"
#include "base/settings/device_selector.hpp"
#include "base/text.hpp"
#include "layers/slots.hpp"
#include "loader/state/adapter.hpp"
#include "loader/state/loader_log.hpp"
#include "loader/state/session.hpp"

namespace urchin::loader {
namespace {

template <class Handle, class Slot, class... Arguments>
std::vector<Handle> listHandles(Slot slot, Arguments... arguments) {
  uint32_t count = 0;
  if (!slot || slot(arguments..., 0, nullptr, &count) != UR_RESULT_SUCCESS || count == 0) return {};
  std::vector<Handle> handles(count);
  if (slot(arguments..., count, handles.data(), nullptr) != UR_RESULT_SUCCESS) return {};
  return handles;
}

template <class Value, class Slot, class... Arguments>
Value queryValue(Slot slot, Arguments... arguments) {
  Value value{};
  if (slot) slot(arguments..., sizeof value, &value, nullptr);
  return value;
}

/// Whether the selector keeps every device of a backend, whichever devices there are.
bool takesAllOf(const DeviceSelector& selector, ur_backend_t backend) {
  bool all = false;
  for (const auto& filter : selector.filters) {
    if (filter.backend.value_or(backend) != backend) continue;
    if (filter.discards) return false;
    all |= filter.type == UR_DEVICE_TYPE_ALL && !filter.levels[0];
  }
  return all;
}

bool hasDevice(const Adapter* adapter) {
  const ur_dditable_t& table = tableOf(adapter->handle());
  return std::ranges::any_of(
      listHandles<ur_platform_handle_t>(slots::urPlatformGet(table), adapter->handle()),
      [&](auto* platform) {
        return !listHandles<ur_device_handle_t>(slots::urDeviceGet(table), platform,
                                                UR_DEVICE_TYPE_ALL)
                    .empty();
      });
}

void warnOfEveryReason(std::span<Adapter* const> adapters) {
  for (const std::string& failure : takeLoadFailures())
    UR_LOG(loaderLog, Warning, "found no device, and could not load {}", failure);
  for (const Adapter* adapter : adapters) {
    if (const auto& link = adapter->link()) link->warnOfMissingDevices();
  }
}

}  // namespace

void explainIfNoDevice() noexcept try {
  std::vector<Adapter*> running;
  for (Adapter* adapter = Adapter::first(); adapter; adapter = adapter->next()) {
    if (!adapter->handle()) continue;
    // One of our adapters that has not looked for devices yet calls this again if it finds none.
    if (const auto& link = adapter->link(); link && !link->foundNoDevice()) return;
    running.insert(running.begin(), adapter);
  }
  const auto hasForeignDevice = [](const Adapter* adapter) {
    return !adapter->link() && hasDevice(adapter);
  };
  if (std::ranges::none_of(running, hasForeignDevice)) warnOfEveryReason(running);
} catch (...) {
  // There is no memory for the records.
}

void warnIfSelectorLeavesNothing(std::string_view text, std::span<Adapter* const> adapters) {
  if (text.empty() || !loaderLog.wants(log::Level::Warning)) return;
  const auto selector = DeviceSelector::parse(text);
  if (!selector.problems.empty()) return;
  const bool namesSubDevices = text.find('.') != text.npos;
  std::vector<std::string> excluded;
  std::vector<ur_backend_t> counted;
  // The adapters whose devices the selector all keeps. Listing devices starts a driver, so theirs
  // are listed only if the selector excludes every other device.
  std::vector<const Adapter*> unfiltered;
  for (const Adapter* adapter : adapters) {
    const ur_dditable_t& table = tableOf(adapter->handle());
    const auto backend = queryValue<ur_backend_t>(slots::urAdapterGetInfo(table), adapter->handle(),
                                                  UR_ADAPTER_INFO_BACKEND);
    if (takesAllOf(selector, backend)) {
      unfiltered.push_back(adapter);
      continue;
    }
    for (auto* platform :
         listHandles<ur_platform_handle_t>(slots::urPlatformGet(table), adapter->handle())) {
      for (auto* device : listHandles<ur_device_handle_t>(slots::urDeviceGet(table), platform,
                                                          UR_DEVICE_TYPE_ALL)) {
        const auto type = queryValue<ur_device_type_t>(slots::urDeviceGetInfo(table), device,
                                                       UR_DEVICE_INFO_TYPE);
        const uint32_t index = std::count(counted.begin(), counted.end(), backend);
        const uint32_t subDeviceCount = namesSubDevices
                                            ? countSubDevices(device, slots::urDeviceGetInfo(table),
                                                              slots::urDevicePartition(table))
                                            : 0;
        if (syclSelects(selector, backend, type, index, subDeviceCount)) return;
        counted.push_back(backend);
        excluded.push_back(format("{}:{} ({})", backendName(backend), index, deviceTypeName(type)));
      }
    }
  }
  if (excluded.empty() || std::ranges::any_of(unfiltered, hasDevice)) return;
  UR_LOG(loaderLog, Warning, "{}", explainEmptySelection(text, excluded).text());
  warnOfEveryReason(adapters);
}

void logAllowlistHint() {
  if (!loaderLog.wants(log::Level::Info) || Library::loadedFile("libsycl").empty()) return;
  const char* list = getenv("SYCL_DEVICE_ALLOWLIST");
  if (list && !*list) return;
  UR_LOG(loaderLog, Info,
         "libsycl hides the devices that SYCL_DEVICE_ALLOWLIST{} does not admit; `urchin doctor` "
         "names them",
         list ? "=" + quote(list) : " in its sycl.conf");
}

}  // namespace urchin::loader
