#include "loader/config.hpp"

#include <algorithm>

#include "base/reply.hpp"
#include "base/settings/settings.hpp"
#include "base/text.hpp"
#include "loader/implemented.hpp"
#include "loader/reporting/results.hpp"
#include "loader/state/loader_log.hpp"
#include "loader/state/session.hpp"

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
  for (const auto& [refused, reason] : declared::layers.refused) {
    if (refused != name) continue;
    // A program built with a sanitizer asks for such a layer by itself, so print the reason for the
    // refusal whatever the log level is.
    configureLogsIfUninitialized();
    const Failure failure{UR_RESULT_ERROR_LAYER_NOT_PRESENT,
                          format("{} is refused: {}", name, reason)};
    loaderLog.writeAlsoToStderr(log::Level::Error,
                                describeFailure("urLoaderConfigEnableLayer", failure));
    return alreadyLogged(failure.code);
  }
  const auto known = declared::layers.choices;
  if (std::find(known.begin(), known.end(), name) == known.end()) {
    return fail(UR_RESULT_ERROR_LAYER_NOT_PRESENT, "{} is not a layer; {}", quote(name),
                suggest(name, known));
  }
  config->choices.layers.emplace_back(name);
  return {};
}

Status loaderConfigSetCodeLocationCallback(ur_loader_config_handle_t config,
                                           ur_code_location_callback_t function, void* data) {
  config->choices.locator = {function, data};
  return {};
}

Status loaderConfigSetMockingEnabled(ur_loader_config_handle_t config, ur_bool_t enable) {
  config->choices.mocking = enable != 0;
  return {};
}

}  // namespace urchin::loader
