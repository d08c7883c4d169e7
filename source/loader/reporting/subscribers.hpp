// The queues of log records behind the subscriptions of urchin.h.
#pragma once

#include <urchin.h>

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "base/log/record.hpp"
#include "base/log/repeats.hpp"

namespace urchin::loader {

/// How many records a subscription holds. Further ones are only counted.
inline constexpr size_t kMostWaiting = 65536;

/// A copy of a record that owns its message, with the time and the thread of the copy.
struct KeptRecord {
  KeptRecord() = default;
  explicit KeptRecord(const log::Record& record);

  std::string message;
  urchin_record_t fields{};
};

struct Subscriptions {
  /// Guards `all` and every member of each subscription.
  std::mutex mutex;
  std::condition_variable changed;
  std::vector<urchin_subscription_t> all;

  void forgetOtherThreads() { std::construct_at(&changed); }
};

/// The lowest level that any subscription wants.
log::Level subscribedLevel();

/// Queues a copy of the record for each subscription that wants it.
void offerToSubscribers(const log::Record& record);

}  // namespace urchin::loader

struct urchin_subscription_t_ {
  urchin::log::Level level;
  urchin::log::Repeats repeats;
  std::deque<urchin::loader::KeptRecord> waiting;
  size_t dropped = 0;
  /// The record that urchinTakeRecord returned last, which the application may still be reading.
  urchin::loader::KeptRecord taken;
  bool woken = false;
};
