#pragma once

#include <ur_api.h>

#include <atomic>
#include <string>
#include <vector>

struct ur_loader_config_handle_t_ {
  std::atomic<uint32_t> references = 1;
  std::vector<std::string> layers;
  ur_code_location_callback_t codeLocation = nullptr;
  void* codeLocationData = nullptr;
};
