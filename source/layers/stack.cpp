#include "layers/stack.hpp"

#include <algorithm>

#include "base/os/forever.hpp"
#include "base/print.hpp"
#include "base/settings/settings.hpp"
#include "base/text.hpp"
#include "layers/bounds.hpp"
#include "layers/lifetimes.hpp"
#include "layers/parameters.hpp"
#include "layers/timeline.hpp"
#include "layers/xpti.hpp"

namespace urchin::layers {

constinit log::Channel validationLog{"VALIDATION"};
constinit log::Channel tracingLog{"TRACING", true};

Stack::Stack(const Settings& settings, SettingsReader& reader,
             std::span<const std::string> requested, CodeLocator locator)
    : names_(settings.layers), locator_(locator) {
  names_.insert(names_.end(), requested.begin(), requested.end());
  const bool full = has("UR_LAYER_FULL_VALIDATION");
  bounds_ = full || has("UR_LAYER_BOUNDS_CHECKING");
  parameters_ = bounds_ || has("UR_LAYER_PARAMETER_VALIDATION");
  lifetimes_ = full || has("UR_LAYER_LIFETIME_VALIDATION");
  leaks_ = lifetimes_ || has("UR_LAYER_LEAK_CHECKING");
  tracing_ = has("UR_LAYER_TRACING") || (settings.syclTrace & 2) != 0 ||
             !settings.timeline.empty() || !settings.traceBuffer.empty();
  if (tracing_) startTracing(settings, reader);
}

bool Stack::has(std::string_view layer) const {
  return std::find(names_.begin(), names_.end(), layer) != names_.end();
}

void Stack::startTracing(const Settings& settings, SettingsReader& reader) {
  if (settings.xpti && !settings.xptiLibrary.empty()) {
    auto xpti = Xpti::open(settings.xptiLibrary);
    xpti_ = *xpti;
    if (!xpti.ok())
      reader.complain(declared::xptiLibrary.name, xpti.takeStatus().failure().message);
  }
  if (!settings.timeline.empty()) {
    auto file = log::Output::open(unquote(settings.timeline));
    timeline_ = *file;
    if (!file.ok()) reader.complain(declared::timeline.name, file.takeStatus().failure().message);
  }
  if (!settings.traceBuffer.empty()) {
    auto buffer = TraceBuffer::open(settings.traceBuffer);
    traceBuffer_ = *buffer;
    if (!buffer.ok())
      reader.complain(declared::traceBuffer.name, buffer.takeStatus().failure().message);
  }
  if (timeline_ || traceBuffer_)
    timelineLevel_ = std::min(log::Level::Warning, settings.log.level.value_or(log::Level::Quiet));
}

ur_result_t Stack::run(const Call& call, Direct direct, Refuse refuse) const {
  if (!tracing_) return validate(call, direct, refuse);
  const char* name = call.function.name;
  UR_LOG(tracingLog, Info, "   ---> {}", name);
  const Xpti::Span span = xpti_ ? xpti_->begin(call, locator_) : Xpti::Span();
  const uint64_t start = timelineNow();
  const ur_result_t result = validate(call, direct, refuse);
  const uint64_t end = timelineNow();
  bool buffered = false;
  try {
    if (xpti_) xpti_->end(call, span, result);
    if (!timeline_ && !traceBuffer_ && !tracingLog.wants(log::Level::Info)) return result;
    const std::string arguments =
        printArguments(call.function, call.pack, result == UR_RESULT_SUCCESS);
    UR_LOG(tracingLog, Info, "   <--- {}({}) -> {};", name, arguments, nameOf(result));
    if (!timeline_ && !traceBuffer_) return result;
    const std::string line = timelineCall(name, start, end, arguments, result);
    if (traceBuffer_) traceBuffer_->write(TraceBuffer::Kind::Call, line);
    buffered = true;
    if (timeline_) timeline_->writeLine(line);
  } catch (...) {
    // The call has been made, so return its result even if it could not be traced.
    if (traceBuffer_ && !buffered) traceBuffer_->noteLost(TraceBuffer::Kind::Call);
  }
  return result;
}

ur_result_t Stack::validate(const Call& call, Direct direct, Refuse refuse) const {
  const auto refused = [&](const Status& status, const void* owner) {
    if (!status.ok()) refuse(call.function.name, owner, status.failure());
    return !status.ok();
  };
  auto& ledger = forever<Ledger>();
  // Check lifetimes first, because the other checks dereference handles.
  Status status = leaks_ ? checkLifetimes(ledger, call, !lifetimes_) : Status();
  if (refused(status, nullptr)) return status.code();
  if (parameters_) status = checkParameters(call);
  if (bounds_ && status.ok()) status = checkBounds(call);
  if (refused(status, call.firstHandle())) return status.code();
  if (!leaks_) return direct(call.pack);

  Bookkeeping bookkeeping(ledger, call);
  status = bookkeeping.before();
  if (refused(status, nullptr)) return status.code();
  const ur_result_t result = direct(call.pack);
  bookkeeping.after(result, locator_);
  return result;
}

void Stack::addToTimeline(const log::Record& record) const {
  if (record.level < timelineLevel_) return;
  const std::string line = timelineRecord(record);
  if (traceBuffer_) traceBuffer_->write(TraceBuffer::Kind::Record, line);
  if (timeline_) timeline_->writeLine(line);
}

void Stack::finish() const {
  if (xpti_) xpti_->close();
  if (!leaks_) return;
  for (const std::string& leak : forever<Ledger>().takeLeaks())
    UR_LOG(validationLog, Error, "{}", leak);
}

}  // namespace urchin::layers
