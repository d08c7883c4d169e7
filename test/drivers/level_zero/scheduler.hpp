// Runs submitted commands on the driver's own threads, in any order that the API allows.
#pragma once

#include "devices.hpp"
#include "objects.hpp"

namespace ze_driver {

struct Event;

/// What an append describes. A regular list keeps it, and submits it at each execution.
struct Operation {
  std::function<void()> work;  ///< Runs without the driver's lock.
  std::vector<Ref<Object>> uses;
  /// The bytes that a copy or a fill uses.
  std::vector<std::pair<const void*, size_t>> ranges;
  std::vector<Ref<Event>> waits;
  Ref<Event> signals;
  Ref<Event> resets;
  bool followsEarlier = false;
  bool blocksLater = false;
  bool computes = false;  ///< Whether it is on an engine with the cache.
  bool isInOrder = false;
  bool isBookkeeping = false;  ///< The application never sees it late.
};

/// One submission of an operation.
struct Command {
  Ref<const Operation> operation;  ///< Null once it has finished.
  std::vector<Ref<Command>> dependents;
  size_t blockers = 0;
  size_t waitsPassed = 0;
  uint64_t sequence = 0;
  uint64_t startTicks = 0;
  uint64_t endTicks = 0;
  bool computes = false;

  bool finished() const { return !operation; }
};

/// The order among the commands of one immediate list or queue.
struct Stream {
  Ref<Command> gate;  ///< Everything later follows it.
  /// Every unfinished command is one of these, or comes before one.
  std::vector<Ref<Command>> frontier;
};

struct EventPool : Object {
  static constexpr auto kKind = ZE_TEST_DRIVER_EVENT_POOLS;
  ze_event_pool_flags_t flags = 0;
  ze_event_pool_counter_based_exp_flags_t counterFlags = 0;
  std::vector<bool> taken;
  std::vector<uint32_t> cards;  ///< Those that may signal its events; all if it is empty.
};

struct Event : Object {
  static constexpr auto kKind = ZE_TEST_DRIVER_EVENTS;
  uint32_t index = 0;
  bool isForHost = false;  ///< Whether its signal has the host in its scope.
  bool isSet = false;
  size_t pendingSignals = 0;
  size_t pendingResets = 0;
  /// The latest to signal it. A counter-based event has no other state.
  Ref<Command> signaller;

  EventPool& pool() const { return static_cast<EventPool&>(*parent); }
  bool isCounterBased() const { return pool().counterFlags != 0; }
  bool isSignalled() const {
    return isCounterBased() ? !signaller || signaller->finished() : isSet;
  }
  bool hasTimes() const {
    return pool().flags &
           (ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP | ZE_EVENT_POOL_FLAG_KERNEL_MAPPED_TIMESTAMP);
  }
  bool needsReset() const {
    return !isCounterBased() && pendingResets == 0 && (isSet || pendingSignals != 0);
  }
};

Ref<Command> submit(Stream& stream, Ref<const Operation> operation,
                    const std::vector<Ref<Command>>& after = {});
void signalFromHost(Event& event);
/// Lets go of the lock until `done` holds. If the nanoseconds run out first, it answers NOT_READY
/// and gives false.
bool waitUntil(uint64_t timeout, const std::function<bool()>& done);
/// Waits for what has been submitted so far.
bool waitFor(const Stream& stream, uint64_t timeout);
/// Counts a call as held up, and waits a little for `done`.
void stall(const std::function<bool()>& done);
/// The flush of a wait, which an engine makes after all that it has been given.
void flushBehindAll();
void loseDevice();

}  // namespace ze_driver
