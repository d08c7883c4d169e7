// The subscription functions of urchin.h.
#include <urchin.h>

#include <chrono>
#include <memory>
#include <mutex>
#include <utility>

#include "base/os/forks.hpp"
#include "loader/reporting/results.hpp"
#include "loader/reporting/sink.hpp"
#include "loader/reporting/subscribers.hpp"
#include "loader/state/loader_log.hpp"

using namespace urchin;
using namespace urchin::loader;

static_assert(URCHIN_LEVEL_PERF == static_cast<int>(log::Level::Perf) &&
              URCHIN_LEVEL_QUIET == static_cast<int>(log::Level::Quiet));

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
  return exceptionToResult("urchinSubscribe", nullptr);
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
