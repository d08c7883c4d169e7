#include "support/suite.h"

#include <dlfcn.h>

#include <cstring>
#include <filesystem>
#include <iostream>
#include <list>

#include "support/fixture.h"
#include "support/outcome.h"

namespace conformance {
namespace {

const char* backendName(ur_backend_t backend) {
  switch (backend) {
    case UR_BACKEND_OPENCL: return "opencl";
    case UR_BACKEND_LEVEL_ZERO: return "level_zero";
    case UR_BACKEND_CUDA: return "cuda";
    default: return "device";
  }
}

void findDevices(ur_adapter_handle_t adapter, std::list<Target>& found) {
  const auto backend = info<ur_backend_t>(adapter, UR_ADAPTER_INFO_BACKEND);
  for (auto* platform : enumerate<ur_platform_handle_t>(urPlatformGet, adapter)) {
    for (auto* device :
         enumerate<ur_device_handle_t>(urDeviceGetSelected, platform, UR_DEVICE_TYPE_ALL)) {
      const std::string label = backendName(backend) + ("_" + std::to_string(found.size()));
      const std::string driver = infoString(platform, UR_PLATFORM_INFO_NAME) + " " +
                                 infoString(device, UR_DEVICE_INFO_DRIVER_VERSION);
      std::cout << label << ": " << infoString(device, UR_DEVICE_INFO_NAME) << " (" << driver
                << ")\n";
      found.push_back({adapter, platform, device, backend, label, driver});
      targets().push_back(&found.back());
    }
  }
}

// Several libraries are named libur_loader.so.0, and a pass on the wrong one proves nothing.
bool loaderIsAsExpected(int argc, char** argv) {
  Dl_info loader{};
  if (!dladdr(dlsym(RTLD_DEFAULT, "urLoaderInit"), &loader)) return false;
  std::cout << "Loader: " << loader.dli_fname << "\n";
  const char* expected = option(argc, argv, "--expect-loader=");
  std::error_code error;
  if (!expected || std::filesystem::equivalent(expected, loader.dli_fname, error)) return true;
  std::cerr << "The loader should have been " << expected << "\n";
  return false;
}

std::vector<Outcome> outcomesOfLastRound() {
  std::vector<Outcome> outcomes;
  for (const testing::TestInfo* test : selectedCases()) outcomes.push_back(outcomeOf(*test));
  return outcomes;
}

int run(int argc, char** argv, const std::function<void()>& prepare) {
  if (!loaderIsAsExpected(argc, argv)) return 1;
  if (const char* rounds = option(argc, argv, "--delay-rounds=")) delayRounds = std::stoul(rounds);
  judgingData = !option(argc, argv, "--ignore-data");
  MUST(urLoaderInit(0, nullptr));
  const auto adapters = enumerate<ur_adapter_handle_t>(urAdapterGet);
  std::list<Target> found;
  for (auto* adapter : adapters) findDevices(adapter, found);
  if (found.empty()) {
    std::cerr << "No device found (adapters loaded: " << adapters.size()
              << "). Check the drivers and ONEAPI_DEVICE_SELECTOR.\n";
    return 1;
  }

  // A death test starts argv[0] again, and does not search PATH for it.
  static char self[] = "/proc/self/exe";
  if (!std::strchr(argv[0], '/')) argv[0] = self;
  testing::InitGoogleTest(&argc, argv);
  if (prepare) prepare();
  const int status = RUN_ALL_TESTS();
  const testing::UnitTest& tests = *testing::UnitTest::GetInstance();
  // There is no time after --help or a listing.
  if (!prepare && tests.start_timestamp() != 0) printSummary(outcomesOfLastRound());

  found.clear();
  for (auto* adapter : adapters) MUST(urAdapterRelease(adapter));
  MUST(urLoaderTearDown());
  return status != 0 || tests.Failed();
}

}  // namespace

const char* option(int argc, char** argv, std::string_view name) {
  for (int i = argc - 1; i > 0; --i) {
    if (std::string_view(argv[i]).starts_with(name)) return argv[i] + name.size();
  }
  return nullptr;
}

int runSuite(int argc, char** argv, const std::function<void()>& prepare) {
  try {
    return run(argc, argv, prepare);
  } catch (const testing::AssertionException&) {
    return 1;  // Already printed.
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 1;
  }
}

}  // namespace conformance
