#pragma once

#include <level_zero/ze_api.h>

#include "double_test.hpp"
#include "level_zero/test_driver.h"

#define TEST_DRIVER(name) ::conformance::theDouble().control<decltype(zeTestDriver##name)>(#name)
#define ZE(name) \
  reinterpret_cast<decltype(&name)>(dlsym(dlopen("libze_loader.so.1", RTLD_NOW), #name))
