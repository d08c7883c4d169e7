#include "tools/trace/feed.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace urchin::tools {
namespace {

/// Reads a number and caps it. Any traced process may write anything to the buffer, and the report
/// does arithmetic on these numbers.
int64_t numberAt(const nlohmann::json& json, const char* key) {
  // `get_ref` throws for a negative number or a fraction.
  return static_cast<int64_t>(
      std::min<uint64_t>(json.at(key).get_ref<const uint64_t&>(), INT64_MAX));
}

TraceEvent parseEvent(std::string_view line) {
  const auto json = nlohmann::json::parse(line);
  TraceEvent event{numberAt(json, "start"), numberAt(json, "process"), numberAt(json, "thread")};
  if (json.contains("call")) {
    json.at("call").get_to(event.function);
    json.at("arguments").get_to(event.arguments);
    json.at("result").get_to(event.result);
    event.duration = numberAt(json, "duration");
  } else {
    json.at("record").get_to(event.message);
    json.at("component").get_to(event.component);
    json.at("level").get_to(event.level);
  }
  return event;
}

}  // namespace

std::vector<TraceEvent> TraceFeed::parse(std::string_view bytes) {
  std::vector<TraceEvent> events;
  std::string_view rest = unfinished_.append(bytes);
  for (size_t end; (end = rest.find('\n')) != rest.npos; rest.remove_prefix(end + 1)) {
    try {
      events.push_back(parseEvent(rest.substr(0, end)));
    } catch (const nlohmann::json::exception&) {
      ++damaged_;
    }
  }
  unfinished_.erase(0, unfinished_.size() - rest.size());
  return events;
}

}  // namespace urchin::tools
