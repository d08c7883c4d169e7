// Parses what traced processes write to the trace buffer.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace urchin::tools {

/// A finished call or a log record. Times are nanoseconds of CLOCK_MONOTONIC.
struct TraceEvent {
  int64_t start = 0, process = 0, thread = 0;
  /// Empty for a record.
  std::string function;
  std::string arguments, result;
  int64_t duration = 0;
  std::string message, component, level;

  bool isCall() const { return !function.empty(); }
};

/// Turns the lines that traced processes write into events.
class TraceFeed {
 public:
  /// Takes the next bytes of the trace, and returns the events whose lines they complete.
  std::vector<TraceEvent> parse(std::string_view bytes);

  /// Lines that held no event, as when a program has written over the buffer.
  size_t damagedLines() const { return damaged_ + !unfinished_.empty(); }

 private:
  std::string unfinished_;
  size_t damaged_ = 0;
};

}  // namespace urchin::tools
