// The output formats of `urchin trace`: text, a timeline and a summary.
#pragma once

#include <map>
#include <string>

#include "tools/trace/feed.hpp"

namespace urchin::tools {

/// An event as text: one line for a call, or one for each line of a record. Times count from
/// `origin`.
std::string traceText(const TraceEvent& event, int64_t origin);

/// The Trace Event Format, which Perfetto reads, in pieces that can be written as they come.
class Timeline {
 public:
  static constexpr char kBeginning[] = R"({"displayTimeUnit":"ns","traceEvents":[)";
  static constexpr char kEnd[] = "\n]}\n";

  std::string next(const TraceEvent& event, int64_t origin);

 private:
  bool empty_ = true;
};

class TraceSummary {
 public:
  void add(const TraceEvent& call);

  /// One row a function, with the one that took longest first.
  std::string table() const;

 private:
  struct Row {
    int64_t calls = 0, failures = 0, total = 0, longest = 0;
  };

  std::map<std::string, Row> rows_;
};

}  // namespace urchin::tools
