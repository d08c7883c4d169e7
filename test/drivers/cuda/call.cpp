#include "call.hpp"

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <numeric>

namespace stand_in {
namespace {

struct RunningCall {
  Entry entry;
  CUresult answer;
};

thread_local RunningCall runningCall;
thread_local bool runsHostFunctions;

int setting(const char* name, int fallback) {
  const char* value = std::getenv(name);
  return value && *value ? static_cast<int>(std::strtol(value, nullptr, 10)) : fallback;
}

/// The list ends at its first entry that names no device.
std::vector<int> visibleDevices(int count) {
  std::vector<int> devices;
  const char* list = std::getenv("CUDA_VISIBLE_DEVICES");
  if (!list) {
    devices.resize(count);
    std::iota(devices.begin(), devices.end(), 0);
    return devices;
  }
  for (char* end = nullptr;; list = end + 1) {
    long index = std::strtol(list, &end, 10);
    if (end == list || index < 0 || index >= count) return devices;
    if (std::ranges::count(devices, index)) return {};
    devices.push_back(static_cast<int>(index));
    if (*end != ',') return devices;
  }
}

void record(std::string_view name, const Refusal& refusal) {
  const auto& settings = the<Settings>();
  std::string line = std::string(name) + ": " + refusal.reason;
  if (settings.verbose || (settings.strict && refusal.blame == Blame::CallerLoudly))
    std::fprintf(stderr, "CUDA stand-in: %s (%d)\n", line.c_str(), refusal.result);
  if (refusal.blame == Blame::Nobody) return;
  ++the<Driver>().misuses;
  the<Driver>().lastMisuse = std::move(line);
}

CUresult attempt(std::string_view name, Entry entry, const std::function<void()>& body) {
  try {
    REFUSE_UNLESS(!runsHostFunctions, NOT_PERMITTED, Caller, "called from a host function");
    REFUSE_UNLESS(the<Driver>().initialised || entry == Entry::BeforeInit || entry == Entry::Lookup,
                  NOT_INITIALIZED, Caller, "cuInit has not succeeded");
    REFUSE_UNLESS(!the<Driver>().isShutDown, DEINITIALIZED, Nobody,
                  "the driver's exit handler has run");
    runningCall = {entry, CUDA_SUCCESS};
    body();
    return runningCall.answer;
  } catch (const Refusal& refusal) {
    record(name, refusal);
    return refusal.result;
  } catch (const std::exception& error) {
    record(name, {CUDA_ERROR_OUT_OF_MEMORY, Blame::Nobody, error.what()});
    return CUDA_ERROR_OUT_OF_MEMORY;
  }
}

}  // namespace

Settings::Settings()
    : version(setting("CUDA_STAND_IN_VERSION", 13000)),
      initResult(static_cast<CUresult>(setting("CUDA_STAND_IN_INIT_RESULT", 0))),
      capability(setting("CUDA_STAND_IN_CAPABILITY", 90)),
      processors(setting("CUDA_STAND_IN_PROCESSORS", 4)),
      concurrentManaged(setting("CUDA_STAND_IN_CONCURRENT_MANAGED", 1)),
      seed(setting("CUDA_STAND_IN_SEED", 1)),
      strict(setting("CUDA_STAND_IN_STRICT", 0)),
      verbose(setting("CUDA_STAND_IN_VERBOSE", 0)),
      devices(visibleDevices(std::clamp(setting("CUDA_STAND_IN_DEVICES", 2), 0, 16))) {}

std::string text(const char* format, ...) {
  char buffer[1024];
  va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(buffer, sizeof buffer, format, arguments);
  va_end(arguments);
  return buffer;
}

CUresult run(const char* symbol, Entry entry, const std::function<void()>& body) {
  std::string_view name = symbol;
  name = name.substr(0, name.find('_'));
  Locked locked;
  auto& ledger = the<Driver>().ledger;
  ledger.count(name);
  if (the<Settings>().initResult == CUDA_ERROR_STUB_LIBRARY) return CUDA_ERROR_STUB_LIBRARY;
  std::optional<int> injected = entry == Entry::Lookup ? std::nullopt : ledger.failure(name);
  if (!injected) return attempt(name, entry, body);
  auto result = static_cast<CUresult>(*injected);
  record(name, {result, Blame::Nobody, "a test asked for this failure"});
  if (entry == Entry::Destroying) attempt(name, entry, body);
  return result;
}

void answerNotReady() { runningCall.answer = CUDA_ERROR_NOT_READY; }

void answerFault(CUresult fault) {
  if (runningCall.entry != Entry::Destroying)
    throw Refusal{fault, Blame::Nobody, "the context was lost to " + the<Driver>().lastFault};
  runningCall.answer = fault;
}

void becomeHostFunctionThread() { runsHostFunctions = true; }

}  // namespace stand_in
