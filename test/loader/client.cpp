// A program for what one test process cannot show: another loader, another library path, and the
// end of a process. It takes the steps named on its command line.
#include <dlfcn.h>
#include <sys/auxv.h>
#include <ur_api.h>

#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {

constexpr uint32_t kMostAdapters = 16;
ur_adapter_handle_t adapters[kMostAdapters];
uint32_t adapterCount = 0;
bool callsLate = false;

void require(bool condition, const char* what) {
  if (condition) return;
  std::fprintf(stderr, "client: %s went wrong\n", what);
  std::fflush(nullptr);
  std::_Exit(1);
}

ur_platform_handle_t platformOf(ur_adapter_handle_t adapter) {
  ur_platform_handle_t platform = nullptr;
  require(urPlatformGet(adapter, 1, &platform, nullptr) == UR_RESULT_SUCCESS, "urPlatformGet");
  return platform;
}

void start() {
  require(urLoaderInit(0, nullptr) == UR_RESULT_SUCCESS, "urLoaderInit");
  require(urAdapterGet(0, nullptr, &adapterCount) == UR_RESULT_SUCCESS, "counting adapters");
  require(adapterCount <= kMostAdapters, "fitting the adapters");
  if (adapterCount > 0)
    require(urAdapterGet(adapterCount, adapters, nullptr) == UR_RESULT_SUCCESS, "urAdapterGet");
}

void finish() {
  for (uint32_t i = 0; i < adapterCount; ++i)
    require(urAdapterRelease(adapters[i]) == UR_RESULT_SUCCESS, "urAdapterRelease");
  require(urLoaderTearDown() == UR_RESULT_SUCCESS, "urLoaderTearDown");
}

void printPlatforms() {
  for (uint32_t i = 0; i < adapterCount; ++i) {
    ur_platform_handle_t platform = platformOf(adapters[i]);
    char name[4096] = "";
    if (platform) urPlatformGetInfo(platform, UR_PLATFORM_INFO_NAME, sizeof name, name, nullptr);
    std::printf("platform %s\n", name);
  }
}

void printLoader() {
  Dl_info library{};
  dladdr(dlsym(RTLD_DEFAULT, "urLoaderInit"), &library);
  std::printf("loader %s\n", library.dli_fname);
}

void listen() {
  const auto print = [](ur_logger_level_t, const char* text, void*) {
    std::printf("callback %s\n", text);
  };
  require(urAdapterSetLoggerCallback(adapters[0], print, nullptr, UR_LOGGER_LEVEL_WARN) ==
              UR_RESULT_SUCCESS,
          "urAdapterSetLoggerCallback");
}

void failInAdapter() {
  char tooShort = 0;
  require(urPlatformGetInfo(platformOf(adapters[0]), UR_PLATFORM_INFO_NAME, 1, &tooShort,
                            nullptr) == UR_RESULT_ERROR_INVALID_SIZE,
          "a query with a short buffer");
}

void printLastError() {
  const char* message = nullptr;
  int32_t code = 0;
  require(urAdapterGetLastError(adapters[0], &message, &code) == UR_RESULT_SUCCESS && message,
          "urAdapterGetLastError");
  std::printf("last %s\n", message);
}

void callLate(const char* moment) {
  if (!callsLate) return;
  std::printf("%s\n", moment);
  failInAdapter();
  printLastError();
  require(urQueueFinish(nullptr) == UR_RESULT_ERROR_INVALID_NULL_HANDLE, "a null handle");
}

// Built before main, so destroyed after anything that the libraries make on first use.
struct Early {
  ~Early() { callLate("static destructor"); }
} early;

// The SYCL runtime makes its last calls from here.
[[gnu::destructor]] void finalise() {
  callLate("finaliser");
  if (callsLate) finish();
}

}  // namespace

int main(int argc, char** argv) {
  std::atexit([] { callLate("exit handler"); });
  start();
  for (int i = 1; i < argc; ++i) {
    const std::string_view step = argv[i];
    if (step == "platforms") printPlatforms();
    if (step == "loader") printLoader();
    if (step == "listen") listen();
    if (step == "fail") failInAdapter();
    if (step == "last-error") printLastError();
    if (step == "privileged") std::printf("privileged %lu\n", getauxval(AT_SECURE));
    if (step == "late") callsLate = true;
  }
  if (!callsLate) finish();
}
