// Starts and stops the runtime over and over, which must not make the process grow. It links no
// loader, so that its own dlclose is the last.
#include <dlfcn.h>
#include <ur_api.h>

#include <atomic>
#include <iostream>
#include <stdexcept>
#include <string_view>
#include <thread>

#include "options.hpp"
#include "usage.hpp"

#define CALL(function, ...) \
  check(reinterpret_cast<decltype(&(function))>(dlsym(loader, #function))(__VA_ARGS__), #function)

namespace load {
namespace {

void check(ur_result_t result, const std::string& function) {
  if (result != UR_RESULT_SUCCESS)
    throw std::runtime_error(function + " returned " + std::to_string(result));
}

void* openLoader(const std::string& path) {
  void* loader = dlopen(path.c_str(), RTLD_NOW);
  if (!loader) throw std::runtime_error(dlerror());
  return loader;
}

// Enough to start whatever starts lazily: pools, and the thread that delivers callbacks.
void use(void* loader, ur_device_handle_t device) {
  ur_context_handle_t context = nullptr;
  ur_queue_handle_t queue = nullptr;
  ur_event_handle_t event = nullptr;
  void* memory = nullptr;
  const uint32_t pattern = 7;
  uint32_t result = 0;
  std::atomic<bool> called = false;
  const auto callback = [](ur_event_handle_t, ur_execution_info_t, void* flag) {
    *static_cast<std::atomic<bool>*>(flag) = true;
  };
  CALL(urContextCreate, 1, &device, nullptr, &context);
  CALL(urQueueCreate, context, device, nullptr, &queue);
  CALL(urUSMDeviceAlloc, context, device, nullptr, nullptr, 4096, &memory);
  CALL(urEnqueueUSMFill, queue, memory, sizeof pattern, &pattern, 4096, 0, nullptr, &event);
  CALL(urEventSetCallback, event, UR_EXECUTION_INFO_COMPLETE, callback, &called);
  CALL(urEnqueueUSMMemcpy, queue, true, &result, memory, sizeof result, 0, nullptr, nullptr);
  while (!called) std::this_thread::yield();
  if (result != pattern) throw std::runtime_error("the fill was lost");
  CALL(urEventRelease, event);
  CALL(urUSMFree, context, memory);
  CALL(urQueueRelease, queue);
  CALL(urContextRelease, context);
}

void cycle(void* loader) {
  ur_adapter_handle_t adapter = nullptr;
  ur_platform_handle_t platform = nullptr;
  ur_device_handle_t device = nullptr;
  CALL(urLoaderInit, 0, nullptr);
  CALL(urAdapterGet, 1, &adapter, nullptr);
  CALL(urPlatformGet, adapter, 1, &platform, nullptr);
  CALL(urDeviceGet, platform, UR_DEVICE_TYPE_ALL, 1, &device, nullptr);
  use(loader, device);
  CALL(urDeviceRelease, device);
  CALL(urAdapterRelease, adapter);
  CALL(urLoaderTearDown);
}

bool cyclesStayFlat(const std::string& path) {
  const size_t warmUp = 30, rounds = fullSoak() ? 1000 : 200, slack = 4 << 10;
  std::cout << "dlopen, initialisation, teardown and dlclose\n";
  const bool reopened = staysFlat({warmUp, rounds, slack, [&] {
                                     void* loader = openLoader(path);
                                     cycle(loader);
                                     if (dlclose(loader) != 0) throw std::runtime_error(dlerror());
                                   }});
  std::cout << "Initialisation and teardown\n";
  void* loader = openLoader(path);
  return staysFlat({warmUp, rounds, slack, [&] { cycle(loader); }}) && reopened;
}

}  // namespace
}  // namespace load

// Takes the conformance suite's options, of which it needs one.
int main(int count, char** arguments) try {
  constexpr std::string_view kOption = "--expect-loader=";
  for (int i = 1; i < count; ++i) {
    if (std::string_view(arguments[i]).starts_with(kOption))
      return load::cyclesStayFlat(arguments[i] + kOption.size()) ? 0 : 1;
  }
  std::cerr << "Usage: urchin-cycles " << kOption << "PATH\n";
  return 2;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 1;
}
