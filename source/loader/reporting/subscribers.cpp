#include "loader/reporting/subscribers.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>

#include "base/os/forks.hpp"
#include "base/text.hpp"

namespace urchin::loader {

KeptRecord::KeptRecord(const log::Record& record)
    : message(trim(record.message, "\r\n")),
      // The component and the file name need no copy: their libraries are never unloaded.
      fields{record.component,
             nullptr,
             record.where.file,
             static_cast<uint32_t>(record.where.line),
             static_cast<urchin_level_t>(record.level),
             static_cast<uint64_t>(
                 std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch())
                     .count()),
             static_cast<uint64_t>(gettid())} {}

log::Level subscribedLevel() {
  auto& subscriptions = foreverAcrossForks<Subscriptions>();
  const std::lock_guard lock(subscriptions.mutex);
  log::Level least = log::Level::Quiet;
  for (urchin_subscription_t each : subscriptions.all) least = std::min(least, each->level);
  return least;
}

void offerToSubscribers(const log::Record& record) {
  auto& subscriptions = foreverAcrossForks<Subscriptions>();
  const std::lock_guard lock(subscriptions.mutex);
  for (urchin_subscription_t each : subscriptions.all) {
    if (record.level < each->level || !each->repeats.isNew(record)) continue;
    if (each->waiting.size() < kMostWaiting) {
      each->waiting.emplace_back(record);
    } else {
      ++each->dropped;
    }
  }
  subscriptions.changed.notify_all();
}

}  // namespace urchin::loader
