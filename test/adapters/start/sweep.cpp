// Fails each host allocation of start-up in turn, in a new child each time. A call may then give
// OUT_OF_HOST_MEMORY, but once it is made again the same devices must be found.
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <ur_api.h>

#include <array>
#include <cstdio>
#include <cstdlib>

#include "host_memory.hpp"

namespace {

using conformance::hostMemory;

/// A child's exit status.
enum Outcome { kSurvived, kWrong, kNothingLeftToFail };

template <class Call>
void require(const char* name, Call call) {
  ur_result_t result = call();
  hostMemory.recover();
  if (result == UR_RESULT_ERROR_OUT_OF_HOST_MEMORY && hostMemory.failed) result = call();
  if (result == UR_RESULT_SUCCESS) return;
  std::printf("%s gave %d\n", name, result);
  std::exit(kWrong);
}
#define TRY(call) require(#call, [&] { return call; })

Outcome start(uint32_t expectedDevices) {
  ur_adapter_handle_t adapter = nullptr;
  ur_platform_handle_t platform = nullptr;
  std::array<ur_device_handle_t, 8> devices{};
  uint32_t count = 0;
  TRY(urLoaderInit(0, nullptr));
  TRY(urAdapterGet(1, &adapter, nullptr));
  TRY(urPlatformGet(adapter, 1, &platform, nullptr));
  TRY(urDeviceGetSelected(platform, UR_DEVICE_TYPE_ALL, devices.size(), devices.data(), &count));
  if (count != expectedDevices) {
    std::printf("%u devices were found\n", count);
    return kWrong;
  }
  ur_context_handle_t context = nullptr;
  TRY(urContextCreate(count, devices.data(), nullptr, &context));
  TRY(urContextRelease(context));
  TRY(urAdapterRelease(adapter));
  TRY(urLoaderTearDown());
  return hostMemory.failed ? kSurvived : kNothingLeftToFail;
}

}  // namespace

int main(int count, char** arguments) {
  // Loading an adapter starts nothing.
  if (count != 2 || !dlopen(getenv("UR_ADAPTERS_FORCE_LOAD"), RTLD_NOW)) return 2;
  conformance::findOurLibraries();
  int survived = 0, wrong = 0;
  for (const bool staysShort : {false, true}) {
    for (uint64_t nth = 1;; ++nth) {
      static_cast<void>(std::fflush(stdout));
      const pid_t child = fork();
      if (child == 0) {
        alarm(60);
        hostMemory = {nth, staysShort};
        std::exit(start(std::strtoul(arguments[1], nullptr, 10)));
      }
      int status = -1;
      waitpid(child, &status, 0);
      if (WIFEXITED(status) && WEXITSTATUS(status) == kNothingLeftToFail) break;
      ++(status == 0 ? survived : wrong);
      if (status != 0)
        std::printf("  that was allocation %lu%s, status %#x\n", nth,
                    staysShort ? " and later" : "", status);
      if (wrong == 20) return 1;
    }
  }
  std::printf("%d failures of host allocations were survived\n", survived);
  return wrong == 0 && survived > 100 ? 0 : 1;
}
