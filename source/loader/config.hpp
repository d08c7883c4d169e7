// The object behind a `ur_loader_config_handle_t`.
#pragma once

#include <ur_api.h>

#include <atomic>
#include <string>
#include <vector>

#include "layers/origin.hpp"

namespace urchin::loader {

/// What the application asks of urLoaderInit through its config.
struct LoaderChoices {
  std::vector<std::string> layers;
  layers::CodeLocator locator;
  bool mocking = false;
};

}  // namespace urchin::loader

struct ur_loader_config_handle_t_ {
  std::atomic<uint32_t> references = 1;
  urchin::loader::LoaderChoices choices;
};
