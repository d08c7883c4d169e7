#include "layers/timeline.hpp"

#include <unistd.h>

#include <chrono>

namespace urchin::layers {

uint64_t timelineNow() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::string timelineCall(const char* function, uint64_t start, uint64_t end,
                         std::string_view arguments, ur_result_t result) {
  return format(
      R"({{"call":"{}","start":{},"duration":{},"process":{},"thread":{},"arguments":{},"result":"{}"}})",
      function, start, end - start, getpid(), gettid(), log::jsonString(arguments), nameOf(result));
}

std::string timelineRecord(const log::Record& record) {
  return format(
      R"({{"record":{},"component":{},"level":"{}","start":{},"process":{},"thread":{}}})",
      log::jsonString(record.message), log::jsonString(record.component),
      log::kLevelNames[static_cast<size_t>(record.level)], timelineNow(), getpid(), gettid());
}

}  // namespace urchin::layers
