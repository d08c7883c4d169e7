#include "loader/subscriptions.hpp"

#include <unistd.h>
#include <urchin.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <vector>

#include "base/log/repeats.hpp"
#include "base/os/forks.hpp"
#include "base/text.hpp"
#include "loader/dispatch.hpp"
#include "loader/sink.hpp"

namespace urchin::loader {
namespace {

static_assert(URCHIN_LEVEL_PERF == static_cast<int>(log::Level::Perf) &&
              URCHIN_LEVEL_QUIET == static_cast<int>(log::Level::Quiet));

constexpr size_t kMostWaiting = 65536;

struct KeptRecord {
  KeptRecord() = default;
  explicit KeptRecord(const log::Record& record)
      : message(trim(record.message, "\r\n")),
        // Components and file names last as long as their libraries, which are never unloaded.
        fields{record.component,
               nullptr,
               record.where.file,
               static_cast<uint32_t>(record.where.line),
               static_cast<urchin_level_t>(record.level),
               static_cast<uint64_t>(
                   std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch())
                       .count()),
               static_cast<uint64_t>(gettid())} {}

  std::string message;
  urchin_record_t fields{};
};

struct Subscriptions {
  std::mutex mutex;
  std::condition_variable changed;
  std::vector<urchin_subscription_t> all;

  void forgetOtherThreads() { std::construct_at(&changed); }
};

}  // namespace
}  // namespace urchin::loader

using namespace urchin;
using namespace urchin::loader;

struct urchin_subscription_t_ {
  log::Level level;
  log::Repeats repeats;
  std::deque<KeptRecord> waiting;
  size_t dropped = 0;
  KeptRecord taken;
  bool woken = false;
};

log::Level loader::subscribedLevel() {
  auto& subscriptions = foreverAcrossForks<Subscriptions>();
  const std::lock_guard lock(subscriptions.mutex);
  log::Level least = log::Level::Quiet;
  for (urchin_subscription_t each : subscriptions.all) least = std::min(least, each->level);
  return least;
}

void loader::offerToSubscribers(const log::Record& record) {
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

ur_result_t urchinSubscribe(urchin_level_t level, urchin_subscription_t* subscription) try {
  if (!subscription)
    return refuse(__func__, nullptr, UR_RESULT_ERROR_INVALID_NULL_POINTER, "pSubscription is null");
  if (numberIn(level) > URCHIN_LEVEL_QUIET) {
    return refuse(__func__, nullptr, UR_RESULT_ERROR_INVALID_ENUMERATION, "that is not a level",
                  {{"level", numberIn(level)}});
  }
  auto made = std::make_unique<urchin_subscription_t_>();
  made->level = static_cast<log::Level>(level);
  auto& subscriptions = foreverAcrossForks<Subscriptions>();
  {
    const std::lock_guard lock(subscriptions.mutex);
    subscriptions.all.push_back(made.get());
  }
  *subscription = made.release();
  refreshTaps();
  return UR_RESULT_SUCCESS;
} catch (...) {
  return concludeException("urchinSubscribe", nullptr);
}

const urchin_record_t* urchinTakeRecord(urchin_subscription_t subscription) try {
  if (!subscription) return nullptr;
  const std::lock_guard lock(foreverAcrossForks<Subscriptions>().mutex);
  KeptRecord& taken = subscription->taken;
  if (!subscription->waiting.empty()) {
    taken = std::move(subscription->waiting.front());
    subscription->waiting.pop_front();
  } else if (subscription->dropped != 0) {
    const std::string text = format("{} records were dropped, because {} were already waiting",
                                    std::exchange(subscription->dropped, 0), kMostWaiting);
    taken = KeptRecord({loaderLog.component(), log::Level::Warning, text, {}});
  } else {
    return nullptr;
  }
  taken.fields.message = taken.message.c_str();
  return &taken.fields;
} catch (...) {
  return nullptr;
}

bool urchinWaitForRecord(urchin_subscription_t subscription, uint32_t milliseconds) {
  if (!subscription) return false;
  auto& subscriptions = foreverAcrossForks<Subscriptions>();
  std::unique_lock lock(subscriptions.mutex);
  const auto hasRecord = [&] {
    return !subscription->waiting.empty() || subscription->dropped != 0;
  };
  subscriptions.changed.wait_for(lock, std::chrono::milliseconds(milliseconds),
                                 [&] { return subscription->woken || hasRecord(); });
  return !subscription->woken && hasRecord();
}

void urchinWake(urchin_subscription_t subscription) {
  if (!subscription) return;
  auto& subscriptions = foreverAcrossForks<Subscriptions>();
  const std::lock_guard lock(subscriptions.mutex);
  subscription->woken = true;
  subscriptions.changed.notify_all();
}

void urchinUnsubscribe(urchin_subscription_t subscription) {
  if (!subscription) return;
  auto& subscriptions = foreverAcrossForks<Subscriptions>();
  {
    const std::lock_guard lock(subscriptions.mutex);
    std::erase(subscriptions.all, subscription);
  }
  delete subscription;
  refreshTaps();
}
