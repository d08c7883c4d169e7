#include <dlfcn.h>

#include <filesystem>
#include <iostream>
#include <list>

#include "support/fixture.h"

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

// What follows `name` in an argument, or null.
const char* option(int argc, char** argv, std::string_view name) {
  for (int i = 1; i < argc; ++i) {
    if (std::string_view(argv[i]).starts_with(name)) return argv[i] + name.size();
  }
  return nullptr;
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

std::string skipReason(const testing::TestResult& result) {
  for (int i = 0; i < result.total_part_count(); ++i)
    if (result.GetTestPartResult(i).skipped()) return result.GetTestPartResult(i).message();
  return {};
}

void printSummary(const testing::UnitTest& run) {
  std::map<std::string, int> skips;
  for (int s = 0; s < run.total_test_suite_count(); ++s) {
    const testing::TestSuite& suite = *run.GetTestSuite(s);
    for (int t = 0; t < suite.total_test_count(); ++t) {
      const testing::TestResult& result = *suite.GetTestInfo(t)->result();
      if (result.Skipped()) ++skips[skipReason(result)];
    }
  }
  std::cout << "\nConformance: " << run.successful_test_count() << " passed, "
            << run.failed_test_count() << " failed, " << run.skipped_test_count() << " skipped\n";
  for (const auto& [reason, count] : skips)
    std::cout << "  " << count << " skipped: " << reason << "\n";
}

int run(int argc, char** argv) {
  if (!loaderIsAsExpected(argc, argv)) return 1;
  if (const char* rounds = option(argc, argv, "--delay-rounds=")) delayRounds = std::stoul(rounds);
  MUST(urLoaderInit(0, nullptr));
  const auto adapters = enumerate<ur_adapter_handle_t>(urAdapterGet);
  std::list<Target> found;
  for (auto* adapter : adapters) findDevices(adapter, found);
  if (found.empty()) {
    std::cerr << "No device found (adapters loaded: " << adapters.size()
              << "). Check the drivers and ONEAPI_DEVICE_SELECTOR.\n";
    return 1;
  }

  testing::InitGoogleTest(&argc, argv);
  const int status = RUN_ALL_TESTS();
  const testing::UnitTest& tests = *testing::UnitTest::GetInstance();
  if (tests.start_timestamp() != 0) printSummary(tests);  // Not after --help or a listing.

  found.clear();
  for (auto* adapter : adapters) MUST(urAdapterRelease(adapter));
  MUST(urLoaderTearDown());
  return status != 0 || tests.Failed();
}

}  // namespace
}  // namespace conformance

int main(int argc, char** argv) {
  try {
    return conformance::run(argc, argv);
  } catch (const testing::AssertionException&) {
    return 1;  // Already printed.
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 1;
  }
}
