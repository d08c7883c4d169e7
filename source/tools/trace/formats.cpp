#include "tools/trace/formats.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/message.hpp"
#include "base/text.hpp"

namespace urchin::tools {
namespace {

double microseconds(int64_t nanoseconds) { return static_cast<double>(nanoseconds) / 1e3; }

}  // namespace

std::string traceText(const TraceEvent& event, int64_t origin) {
  const std::string header = format("{:11.6f} [{}/{}]", microseconds(event.start - origin) / 1e6,
                                    event.process, event.thread);
  if (event.isCall()) {
    std::string line = format("{} {}({}) -> {} ({:.3f} us)", header, event.function,
                              event.arguments, event.result, microseconds(event.duration));
    // Build options can hold line breaks.
    std::replace(line.begin(), line.end(), '\n', ' ');
    return line + '\n';
  }
  std::string text;
  for (const std::string_view line : split(trim(event.message), "\n"))
    text += format("{} <{}>[{}]: {}\n", header, event.component, upperCase(event.level), line);
  return text;
}

std::string Timeline::next(const TraceEvent& event, int64_t origin) {
  nlohmann::ordered_json json{{"name", event.isCall() ? event.function : event.message},
                              {"cat", event.isCall() ? "call" : "log"},
                              {"ph", event.isCall() ? "X" : "i"},
                              {"pid", event.process},
                              {"tid", event.thread},
                              {"ts", microseconds(event.start - origin)}};
  if (event.isCall()) {
    json["dur"] = microseconds(event.duration);
    json["args"] = {{"arguments", event.arguments}, {"result", event.result}};
  } else {
    json["s"] = "t";
    json["args"] = {{"component", event.component}, {"level", event.level}};
  }
  return (std::exchange(empty_, false) ? "\n" : ",\n") + json.dump();
}

void TraceSummary::add(const TraceEvent& call) {
  Row& row = rows_[call.function];
  ++row.calls;
  row.failures += call.result != "UR_RESULT_SUCCESS";
  row.total += std::min(call.duration, INT64_MAX - row.total);
  row.longest = std::max(row.longest, call.duration);
}

std::string TraceSummary::table() const {
  std::vector<std::pair<std::string, Row>> rows(rows_.begin(), rows_.end());
  std::stable_sort(rows.begin(), rows.end(),
                   [](const auto& a, const auto& b) { return a.second.total > b.second.total; });
  size_t width = std::string_view("Function").size();
  for (const auto& [function, row] : rows) width = std::max(width, function.size());

  std::string text = format("{:<{}} {:>9} {:>9} {:>14} {:>14} {:>14}\n", "Function", width, "Calls",
                            "Failed", "Total (us)", "Mean (us)", "Longest (us)");
  for (const auto& [function, row] : rows) {
    text += format("{:<{}} {:9} {:9} {:14.3f} {:14.3f} {:14.3f}\n", function, width, row.calls,
                   row.failures, microseconds(row.total), microseconds(row.total / row.calls),
                   microseconds(row.longest));
  }
  return text;
}

}  // namespace urchin::tools
