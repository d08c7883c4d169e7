// An OpenCL layer over a real driver, which counts calls and references and fails the call that a
// test asks for. OPENCL_LAYERS names it. Its controls are those of the other test drivers.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_layer.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <set>
#include <tuple>

#include "common/call_ledger.hpp"
#include "opencl/fault_layer.hpp"

#include "layer_entry.hpp"

namespace {

template <size_t Size>
struct Name {
  constexpr Name(const char (&given)[Size]) { std::copy_n(given, Size, text); }
  constexpr std::string_view view() const { return text; }
  char text[Size]{};
};

struct State {
  std::mutex mutex;
  test_driver::CallLedger ledger;
  /// Each object once for each reference that its callers have.
  std::array<std::multiset<const void*>, fault_layer::kKinds> live;
  uint64_t misuses = 0;
  std::string lastMisuse;
  bool lost = false;
};
State& state = *new State;
constexpr size_t kAllocations = fault_layer::kKinds - 1;

template <class T>
constexpr size_t kindOf() {
  const std::array matches{std::is_same_v<T, cl_context>, std::is_same_v<T, cl_command_queue>,
                           std::is_same_v<T, cl_mem>,     std::is_same_v<T, cl_sampler>,
                           std::is_same_v<T, cl_program>, std::is_same_v<T, cl_kernel>,
                           std::is_same_v<T, cl_event>};
  return std::find(matches.begin(), matches.end(), true) - matches.begin();
}

const cl_icd_dispatch* below = nullptr;

/// The adapter keeps these for a second after their release, so they are not counted.
bool lingers(size_t kind, const void* object) {
  cl_command_queue_properties bits = 0;
  if (object && kind == kindOf<cl_command_queue>())
    below->clGetCommandQueueInfo(static_cast<cl_command_queue>(const_cast<void*>(object)),
                                 CL_QUEUE_PROPERTIES, sizeof bits, &bits, nullptr);
  return bits & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
}

void add(size_t kind, const void* object) {
  if (lingers(kind, object)) return;
  const std::lock_guard lock(state.mutex);
  if (object) state.live[kind].insert(object);
}

void remove(size_t kind, const void* object, std::string_view function) {
  if (lingers(kind, object)) return;
  const std::lock_guard lock(state.mutex);
  if (state.live[kind].extract(object)) return;
  ++state.misuses;
  state.lastMisuse = std::string(function) + " was given what its caller had no reference to";
}

cl_int failureOf(std::string_view function) {
  const std::lock_guard lock(state.mutex);
  state.ledger.count(function);
  return state.ledger.failure(function).value_or(CL_SUCCESS);
}

bool isLost() {
  const std::lock_guard lock(state.mutex);
  return state.lost;
}

template <Name Function, class Signature>
struct Wrapper;

template <Name Function, class Result, class... Parameters>
struct Wrapper<Function, Result (*)(Parameters...)> {
  static constexpr std::string_view kName = Function.view();
  static constexpr bool kReleases = kName.starts_with("clRelease"),
                        kFrees = kName.find("Free") != kName.npos;
  static constexpr bool kWaits =
      kName == "clFinish" || kName == "clWaitForEvents" || kName == "clEnqueueReadBuffer";
  static inline Result (*next)(Parameters...) = nullptr;

  static Result call(Parameters... given) {
    const std::tuple arguments{given...};
    const auto first = std::get<0>(arguments);
    const auto last = std::get<sizeof...(given) - 1>(arguments);
    constexpr size_t kFirstKind = kindOf<std::remove_const_t<decltype(first)>>();
    const cl_int failure = failureOf(kName);
    if constexpr (kReleases || kFrees) {
      // As in the other test drivers, it does its work even as it fails.
      if constexpr (kFrees) remove(kAllocations, last, kName);
      if constexpr (kReleases && kName != "clReleaseDevice") remove(kFirstKind, first, kName);
      const cl_int code = next(given...);
      return failure != CL_SUCCESS ? failure : code;
    } else if constexpr (std::is_pointer_v<Result>) {
      if (failure != CL_SUCCESS) {
        if (last) *last = failure;
        return nullptr;
      }
      const Result made = next(given...);
      if constexpr (kName != "clEnqueueMapBuffer") add(kindOf<Result>(), made);
      (noteEvent(made != nullptr, given), ...);
      return made;
    } else {
      if (failure != CL_SUCCESS) return failure;
      const cl_int code = next(given...);
      if constexpr (kName.starts_with("clRetain") && kFirstKind != kAllocations)
        add(kFirstKind, first);
      (noteEvent(code == CL_SUCCESS, given), ...);
      // What GPU drivers say after a reset.
      if constexpr (kName == "clGetEventInfo") {
        if (std::get<1>(arguments) == CL_EVENT_COMMAND_EXECUTION_STATUS && isLost())
          *static_cast<cl_int*>(std::get<3>(arguments)) = CL_OUT_OF_RESOURCES;
      }
      return kWaits && isLost() ? CL_OUT_OF_RESOURCES : code;
    }
  }

  template <class T>
  static void noteEvent(bool succeeded, T argument) {
    if constexpr (std::is_same_v<T, cl_event*>) {
      if (succeeded && argument) add(kindOf<cl_event>(), *argument);
    }
  }
};

template <Name Function, class Signature>
Signature wrap(Signature next) {
  Wrapper<Function, Signature>::next = next;
  return next ? Wrapper<Function, Signature>::call : nullptr;
}

void* findExtension(cl_platform_id platform, const char* name) {
  void* found = below->clGetExtensionFunctionAddressForPlatform(platform, name);
#define X(function)                        \
  if (std::string_view(name) == #function) \
    return reinterpret_cast<void*>(wrap<#function>(reinterpret_cast<function##_fn>(found)));
  FAULT_LAYER_EXTENSIONS(X)
#undef X
  return found;
}

template <class Work>
auto locked(Work work) {
  const std::lock_guard lock(state.mutex);
  return work();
}

}  // namespace

void intercept(const cl_icd_dispatch* target, cl_icd_dispatch& table) {
  below = target;
#define X(function) table.function = wrap<#function>(target->function);
  FAULT_LAYER_FUNCTIONS(X)
#undef X
  table.clCreateUserEvent = wrap<"clCreateUserEvent">(target->clCreateUserEvent);
  table.clGetExtensionFunctionAddressForPlatform = findExtension;
}

extern "C" {

uint64_t faultLayerCalls(const char* name) {
  return locked([&] { return state.ledger.calls(name); });
}
void faultLayerResetCalls() {
  locked([] { state.ledger.resetCalls(); });
}
void faultLayerFailNth(uint64_t nth, int result) {
  locked([&] { state.ledger.fail(nullptr, nth, result); });
}
void faultLayerFailNext(const char* name, int result) {
  locked([&] { state.ledger.fail(name, 1, result); });
}
const char* faultLayerFailedFunction() {
  return locked([] {
    return state.ledger.failedFunction().empty() ? "" : state.ledger.failedFunction().data();
  });
}
uint64_t faultLayerLive(int kind) {
  return locked([&] { return state.live.at(kind).size(); });
}
uint64_t faultLayerMisuses() {
  return locked([] { return state.misuses; });
}
const char* faultLayerLastMisuse() { return state.lastMisuse.c_str(); }
void faultLayerSetLost(bool lost) {
  locked([&] { state.lost = lost; });
}
}
