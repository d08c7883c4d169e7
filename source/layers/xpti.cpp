#include "layers/xpti.hpp"

#include "base/os/library.hpp"

namespace urchin::layers {
namespace {

// The values and layouts here are those of xpti_data_types.h in DPC++ 2025.3.
constexpr char kStream[] = "ur.call";
constexpr uint16_t kFunctionBegin = 28;
constexpr uint16_t kFunctionEnd = 29;
constexpr uint16_t kGraphEvent = 1;
constexpr int kActive = 1;

struct Payload {
  enum : uint8_t { HasName = 1, HasFile = 2, HasLine = 8, HasColumn = 16 };

  const char* name;
  const char* stackTrace;
  const char* file;
  uint32_t line;
  uint32_t column;
  const void* code;
  uint64_t internal;
  uint64_t flags;
  uint64_t uid[3];
};

struct FunctionWithArguments {
  uint32_t id;
  const char* name;
  void* arguments;
  void* result;
  void* userData;
};

}  // namespace

Result<std::shared_ptr<Xpti>> Xpti::open(const std::string& name) {
  UR_TRY_ASSIGN(Library library, Library::open(name));
  const char* missing = nullptr;
  const auto resolve = [&]<class Pointer>(Pointer& pointer, const char* symbol) {
    pointer = library.symbol<Pointer>(symbol);
    if (!pointer) missing = symbol;
  };
  auto xpti = std::make_shared<Xpti>();
  void (*startFramework)() = nullptr;
  uint8_t (*registerStream)(const char*) = nullptr;
  int32_t (*initialize)(const char*, uint32_t, uint32_t, const char*) = nullptr;
  resolve(startFramework, "xptiFrameworkInitialize");
  resolve(registerStream, "xptiRegisterStream");
  resolve(initialize, "xptiInitialize");
  resolve(xpti->finalize_, "xptiFinalize");
  resolve(xpti->uniqueId_, "xptiGetUniqueId");
  resolve(xpti->makeEvent_, "xptiMakeEvent");
  resolve(xpti->releaseEvent_, "xptiReleaseEvent");
  resolve(xpti->notify_, "xptiNotifySubscribers");
  if (missing) return fail(UR_RESULT_ERROR_UNINITIALIZED, "it does not export {}", missing);

  // The framework is never finalised, since calls come until the process is all but gone.
  library.keepLoaded();
  startFramework();
  xpti->stream_ = registerStream(kStream);
  constexpr uint32_t kMajor = UR_MAJOR_VERSION(UR_API_VERSION_CURRENT);
  constexpr uint32_t kMinor = UR_MINOR_VERSION(UR_API_VERSION_CURRENT);
  initialize(kStream, kMajor, kMinor, format("{}.{}", kMajor, kMinor).c_str());
  return xpti;
}

void Xpti::close() const { finalize_(kStream); }

Xpti::Span Xpti::begin(const Call& call, const CodeLocator& locator) const {
  Span span;
  if (const ur_code_location_t place = locator(); place.functionName || place.sourceFile) {
    Payload payload{place.functionName, nullptr, place.sourceFile, place.lineNumber,
                    place.columnNumber};
    if (place.functionName) payload.flags |= Payload::HasName;
    if (place.sourceFile) payload.flags |= Payload::HasFile | Payload::HasLine | Payload::HasColumn;
    span.event = makeEvent_(call.function.name, &payload, kGraphEvent, kActive, &span.instance);
  }
  span.instance = uniqueId_();
  notify(call, kFunctionBegin, span, nullptr);
  return span;
}

void Xpti::end(const Call& call, Span span, ur_result_t result) const {
  notify(call, kFunctionEnd, span, &result);
  if (span.event) releaseEvent_(span.event);
}

void Xpti::notify(const Call& call, uint16_t point, Span span, ur_result_t* result) const {
  const FunctionWithArguments data{call.function.id, call.function.name, call.pack, result,
                                   nullptr};
  try {
    notify_(stream_, point, nullptr, span.event, span.instance, &data);
  } catch (...) {
    // A subscriber's exception must not make the call fail.
  }
}

}  // namespace urchin::layers
