#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <string>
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

/// A private file for URCHIN_TRACE to name, which is read while it grows.
class TraceFeed {
 public:
  TraceFeed();
  TraceFeed(const TraceFeed&) = delete;
  TraceFeed& operator=(const TraceFeed&) = delete;
  ~TraceFeed();

  std::filesystem::path path() const { return folder_ / "trace"; }

  /// How many bytes have been written to the file, and how many of them have been read.
  off_t size() const;
  off_t position() const { return position_; }

  /// The events that end in the next stretch of the file.
  std::vector<TraceEvent> read();

  /// Lines that held no event, as when a process was killed while writing one.
  size_t damagedLines() const { return damaged_ + !unfinished_.empty(); }

 private:
  std::filesystem::path folder_;
  int file_;
  off_t position_ = 0;
  std::string unfinished_;
  size_t damaged_ = 0;
};

}  // namespace urchin::tools
