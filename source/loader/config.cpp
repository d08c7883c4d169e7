#include "loader/config.hpp"

#include <algorithm>

#include "base/reply.hpp"
#include "base/settings.hpp"
#include "base/text.hpp"
#include "loader/implemented.hpp"

namespace urchin::loader {

Status loaderConfigCreate(ur_loader_config_handle_t* config) {
  *config = new ur_loader_config_handle_t_;
  return {};
}

Status loaderConfigRetain(ur_loader_config_handle_t config) {
  ++config->references;
  return {};
}

Status loaderConfigRelease(ur_loader_config_handle_t config) {
  if (--config->references == 0) delete config;
  return {};
}

Status loaderConfigGetInfo(ur_loader_config_handle_t config, ur_loader_config_info_t query,
                           size_t capacity, void* value, size_t* size) {
  const Reply reply(query, capacity, value, size);
  if (query == UR_LOADER_CONFIG_INFO_REFERENCE_COUNT)
    return reply.with<UR_LOADER_CONFIG_INFO_REFERENCE_COUNT>(config->references.load());
  std::string names;
  for (const std::string_view name : declared::layers.choices)
    names.append(names.empty() ? "" : ";").append(name);
  return reply.with<UR_LOADER_CONFIG_INFO_AVAILABLE_LAYERS>(names);
}

Status loaderConfigEnableLayer(ur_loader_config_handle_t config, const char* name) {
  const auto known = declared::layers.choices;
  if (std::find(known.begin(), known.end(), name) == known.end()) {
    return fail(UR_RESULT_ERROR_LAYER_NOT_PRESENT, "{} is not a layer; {}", quote(name),
                suggest(name, known));
  }
  config->layers.emplace_back(name);
  return {};
}

Status loaderConfigSetCodeLocationCallback(ur_loader_config_handle_t config,
                                           ur_code_location_callback_t function, void* data) {
  config->codeLocation = function;
  config->codeLocationData = data;
  return {};
}

Status loaderConfigSetMockingEnabled(ur_loader_config_handle_t, ur_bool_t enable) {
  if (enable) return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE, "there is no mock adapter");
  return {};
}

}  // namespace urchin::loader
