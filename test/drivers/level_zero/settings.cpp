#include "settings.hpp"

#include <cstdio>
#include <cstdlib>

namespace ze_driver {
namespace {

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

std::set<std::string> commaSeparated(const std::string& text) {
  std::set<std::string> words;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find(',', start), text.size());
    if (end != start) words.insert(text.substr(start, end - start));
    start = end + 1;
  }
  return words;
}

Settings readSettings() {
  auto modes = commaSeparated(variable("ZE_TEST_DRIVER_MODE"));
  const auto take = [&](const char* mode) { return modes.erase(mode) != 0; };
  Settings read{.product = take("dg2")   ? Product::ArcA
                           : take("bmg") ? Product::ArcB
                           : take("lnl") ? Product::LunarLake
                                         : Product::PonteVecchio,
                .old = take("old"),
                .multi = take("multi"),
                .noPeers = take("no_peers"),
                .reorder = take("reorder"),
                .narrow = take("narrow"),
                .noGpu = take("no_gpu"),
                .strict = variable("ZE_TEST_DRIVER_STRICT") == "1",
                .verbose = variable("ZE_TEST_DRIVER_VERBOSE") == "1",
                .seed = std::strtoull(variable("ZE_TEST_DRIVER_SEED").c_str(), nullptr, 0),
                .hierarchy = variable("ZE_FLAT_DEVICE_HIERARCHY"),
                .hidden = commaSeparated(variable("ZE_TEST_DRIVER_HIDE"))};
  take("default");
  for (const auto& mode : modes)
    std::fprintf(stderr, "ze test driver: there is no mode \"%s\"\n", mode.c_str());
  return read;
}

}  // namespace

const Settings& settings() {
  static const auto* read = new Settings(readSettings());
  return *read;
}

}  // namespace ze_driver
