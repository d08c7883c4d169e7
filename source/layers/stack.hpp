// Takes each call through the layers that are on.
#pragma once

#include <memory>
#include <span>

#include "base/log/channel.hpp"
#include "base/log/output.hpp"
#include "base/log/trace_buffer.hpp"
#include "layers/call.hpp"
#include "layers/origin.hpp"

namespace urchin::layers {

class Xpti;

extern log::Channel validationLog;
extern log::Channel tracingLog;

/// The layers of one initialisation. Tracing is outermost, so that it shows refused calls too.
class Stack {
 public:
  /// Makes the call itself, once the layers have let it through.
  using Direct = ur_result_t (*)(void* pack);
  /// Logs a refusal. `owner` is a handle that is safe to read, or null.
  using Refuse = void (*)(const char* function, const void* owner, const Failure& failure);

  /// Turns on the layers that the settings or `requested` name.
  Stack(const Settings& settings, SettingsReader& reader, std::span<const std::string> requested,
        CodeLocator locator);

  bool empty() const { return !parameters_ && !leaks_ && !tracing_; }
  bool checksLifetimes() const { return lifetimes_; }
  bool has(std::string_view layer) const;

  ur_result_t run(const Call& call, Direct direct, Refuse refuse) const;

  /// The lowest level of the log records that `addToTimeline` keeps.
  log::Level timelineLevel() const { return timelineLevel_; }
  void addToTimeline(const log::Record& record) const;

  /// Reports leaks and ends the traces.
  void finish() const;

 private:
  ur_result_t validate(const Call& call, Direct direct, Refuse refuse) const;
  void startTracing(const Settings& settings, SettingsReader& reader);

  std::vector<std::string> names_;
  bool parameters_;
  bool bounds_;
  bool leaks_;
  bool lifetimes_;
  bool tracing_;
  CodeLocator locator_;
  std::shared_ptr<Xpti> xpti_;
  std::shared_ptr<log::Output> timeline_;
  std::shared_ptr<TraceBuffer> traceBuffer_;
  log::Level timelineLevel_ = log::Level::Quiet;
};

}  // namespace urchin::layers
