#include "cuda/launch_log.hpp"

#include <mutex>
#include <set>

#include "base/os/forever.hpp"
#include "base/text.hpp"

namespace urchin::cu {
namespace {

struct LaunchLogs {
  std::mutex mutex;
  std::vector<std::weak_ptr<LaunchLog>> all;
  std::set<std::string, std::less<>> names;
};

}  // namespace

std::shared_ptr<LaunchLog> LaunchLog::open(CUcontext context) {
  auto log = std::make_shared<LaunchLog>();
  log->context_ = context;
  auto& [mutex, all, names] = forever<LaunchLogs>();
  const std::lock_guard lock(mutex);
  if (all.size() == all.capacity()) {
    std::erase_if(all, [](const auto& each) { return each.expired(); });
    all.reserve(2 * all.size());
  }
  all.push_back(log);
  return log;
}

const char* LaunchLog::intern(std::string_view kernelName) {
  auto& [mutex, all, names] = forever<LaunchLogs>();
  const std::lock_guard lock(mutex);
  return names.emplace(kernelName).first->c_str();
}

bool LaunchLog::hasUnfinishedIn(CUcontext context) noexcept try {
  auto& [mutex, all, names] = forever<LaunchLogs>();
  const std::lock_guard lock(mutex);
  for (const auto& each : all) {
    const auto log = each.lock();
    if (log && log->isOpen_ && log->context_ == context && log->ended_ < log->position())
      return true;
  }
  return false;
} catch (const std::bad_alloc&) {
  // Only the first use of the list allocates, so no stream exists yet.
  return false;
}

std::string LaunchLog::describeUnfinishedIn(CUcontext context) {
  constexpr size_t kMaxNames = 12;
  std::vector<const char*> named;
  bool hasOthers = false;
  {
    auto& [mutex, all, names] = forever<LaunchLogs>();
    const std::lock_guard lock(mutex);
    for (const auto& each : all) {
      const auto log = each.lock();
      if (!log || log->context_ != context) continue;
      const uint64_t ended = log->ended_, end = log->position();
      const uint64_t first = std::max(ended, end - std::min<uint64_t>(end, log->names_.size()));
      hasOthers |= first != ended;
      for (uint64_t number = first; number < end; ++number) {
        const char* name = log->names_[number % log->names_.size()];
        if (!name || std::ranges::count(named, name) != 0) continue;
        hasOthers |= named.size() == kMaxNames;
        if (named.size() < kMaxNames) named.push_back(name);
      }
    }
  }
  std::string text;
  for (const char* name : named) {
    if (!text.empty()) text += ", ";
    text += name == kGraph || name == kNativeCommand ? name : "kernel " + quoteSymbol(name);
  }
  return hasOthers ? text + " and others" : text;
}

}  // namespace urchin::cu
