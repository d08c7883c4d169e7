#include "tools/trace_feed.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <nlohmann/json.hpp>

#include "base/message.hpp"
#include "tools/error.hpp"

namespace urchin::tools {
namespace {

namespace fs = std::filesystem;

/// A folder, so that a process which starts after the trace has ended cannot make the file again.
fs::path makeTraceFolder() {
  std::error_code error;
  const fs::path parent = fs::temp_directory_path(error);
  std::string name = fs::absolute(error ? "/tmp" : parent) / "urchin-trace-XXXXXX";
  if (!mkdtemp(name.data())) {
    const char* reason = std::strerror(errno);
    throw Error(format("cannot create {}: {}; set TMPDIR to another folder", name, reason));
  }
  return name;
}

/// Any process may write to the file, and the report does arithmetic on these.
int64_t numberAt(const nlohmann::json& json, const char* key) {
  // It throws for a negative number or a fraction.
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

TraceFeed::TraceFeed()
    : folder_(makeTraceFolder()),
      file_(open(path().c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
  if (file_ >= 0) return;
  const char* reason = std::strerror(errno);
  rmdir(folder_.c_str());
  throw Error(format("cannot create {}: {}", path().string(), reason));
}

TraceFeed::~TraceFeed() {
  close(file_);
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

off_t TraceFeed::size() const { return lseek(file_, 0, SEEK_END); }

std::vector<TraceEvent> TraceFeed::read() {
  char stretch[1 << 16];
  const ssize_t count = pread(file_, stretch, sizeof stretch, position_);
  if (count < 0) throw Error(format("cannot read the trace: {}", std::strerror(errno)));
  if (count == 0) return {};
  position_ += count;
  // The folder may be in memory. Where holes are not supported, the file only grows.
  fallocate(file_, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, position_);

  std::vector<TraceEvent> events;
  std::string_view rest = unfinished_.append(stretch, count);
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
