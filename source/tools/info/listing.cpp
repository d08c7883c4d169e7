#include "tools/info/listing.hpp"

#include <cstdlib>

#include "base/print.hpp"
#include "base/reflected.hpp"
#include "base/settings/settings.hpp"
#include "base/text.hpp"
#include "tools/common/installation.hpp"
#include "tools/devices/runtime.hpp"

namespace urchin::tools::info {
namespace {

using reflected::Kind;

Answer describe(const reflected::Enumerator& query, const QueryAnswer& queried) {
  Answer answer{query.name, queried.result};
  if (queried.result != UR_RESULT_SUCCESS) return answer;
  reflected::Member shape = query.answer;
  const Kind kind = shape.type->kind;
  answer.isList = shape.extent != 0 && kind != Kind::Char;
  answer.isLiteral = !shape.pointers && (kind == Kind::Bool || kind == Kind::Signed ||
                                         kind == Kind::Unsigned || kind == Kind::Float);
  if (!answer.isList) {
    answer.values = {printAnswer(shape, queried.bytes.data(), queried.bytes.size())};
    return answer;
  }
  shape.extent = 0;
  const size_t stride = shape.pointers ? sizeof(void*) : shape.type->size;
  for (size_t at = 0; at + stride <= queried.bytes.size(); at += stride)
    answer.values.push_back(printAnswer(shape, queried.bytes.data() + at, stride));
  return answer;
}

template <class Handle, class Query>
std::vector<Answer> askAll(ur_result_t (*function)(Handle, Query, size_t, void*, size_t*),
                           Handle handle, const reflected::Type& queries) {
  std::vector<Answer> answers;
  for (const reflected::Enumerator& query : queries.enumerators) {
    if (query.answer.type)
      answers.push_back(
          describe(query, QueryAnswer(function, handle, static_cast<Query>(query.value))));
  }
  return answers;
}

void addAnswers(ListedAdapter& adapter) {
  adapter.answers =
      askAll(UR_FUNCTION(urAdapterGetInfo), adapter.handle, reflected::ur_adapter_info_t);
  for (ListedPlatform& platform : adapter.platforms) {
    platform.answers =
        askAll(UR_FUNCTION(urPlatformGetInfo), platform.handle, reflected::ur_platform_info_t);
    for (auto& device : platform.devices) {
      device.answers =
          askAll(UR_FUNCTION(urDeviceGetInfo), device.handle, reflected::ur_device_info_t);
    }
  }
}

std::vector<std::string> availableLayers() {
  ur_loader_config_handle_t config = nullptr;
  UR_REQUIRE(urLoaderConfigCreate, &config);
  const std::string names = QueryAnswer(UR_FUNCTION(urLoaderConfigGetInfo), config,
                                        UR_LOADER_CONFIG_INFO_AVAILABLE_LAYERS)
                                .text();
  UR_REQUIRE(urLoaderConfigRelease, config);
  std::vector<std::string> layers;
  for (const std::string_view name : split(names, ";")) {
    if (!name.empty()) layers.emplace_back(name);
  }
  return layers;
}

}  // namespace

Listing gather(const Options& options) {
  // Unsetting the variable would not do: the loader would then take the config file's selector.
  if (options.ignoreSelector) setenv("ONEAPI_DEVICE_SELECTOR", "*:*", 1);
  Listing listing{.loader = installedLoader()};
  if (!options.ignoreSelector)
    listing.selector = SettingsReader().find(declared::deviceSelector).value;
  const auto selector = DeviceSelector::parse(listing.selector);
  if (!selector.problems.empty()) {
    throw Error(
        format("ONEAPI_DEVICE_SELECTOR={}: {}; correct it, or pass --ignore-device-selector",
               quote(listing.selector), selector.problems[0]),
        ExitStatus::Usage);
  }
  listing.layers = availableLayers();

  const std::vector<FoundAdapter> adapters = findAdapters();
  // Load the OpenCL drivers first. Level Zero's loader brings in the system's C++ library, and an
  // OpenCL driver may need a newer one of its own.
  for (const FoundAdapter& adapter : adapters) {
    if (adapter.backend == UR_BACKEND_OPENCL) findPlatforms(adapter);
  }
  std::vector<FoundDevice> devices;
  for (const FoundAdapter& adapter : adapters) {
    listing.adapters.push_back({{adapter}});
    for (const FoundPlatform& platform : findPlatforms(adapter)) {
      listing.adapters.back().platforms.push_back({{platform}});
      for (FoundDevice& device : findDevices(adapter, platform))
        devices.push_back(std::move(device));
    }
  }
  numberDevices(devices);
  std::erase_if(devices, [&](const FoundDevice& each) { return !each.isSelectedBy(selector); });
  listing.shown = devices.size();

  for (ListedAdapter& adapter : listing.adapters) {
    for (ListedPlatform& platform : adapter.platforms) {
      for (const FoundDevice& device : devices) {
        if (device.platform.handle == platform.handle) platform.devices.push_back({device});
      }
    }
    if (!listing.selector.empty())
      std::erase_if(adapter.platforms, [](const auto& each) { return each.devices.empty(); });
    if (options.verbose) addAnswers(adapter);
  }
  return listing;
}

}  // namespace urchin::tools::info
