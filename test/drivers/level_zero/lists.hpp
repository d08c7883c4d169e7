// Command lists, and the step that every append ends with.
#pragma once

#include <span>

#include "scheduler.hpp"

namespace ze_driver {

/// What a list and a queue have in common.
struct Engine : Object {
  Device* device = nullptr;
  uint32_t ordinal = 0;
  bool isSynchronous = false;
  Stream stream;

  QueueGroup group() const { return queueGroup(ordinal); }
  void configure(ze_device_handle_t handle, const ze_command_queue_desc_t& desc);
};

struct MutableLaunch;

struct List : Engine {
  static constexpr auto kKind = ZE_TEST_DRIVER_LISTS;
  bool isImmediate = false;
  bool isInOrder = false;
  bool isClosed = false;
  bool isMutable = false;
  bool offloadsCopies = false;
  bool hasLaunched = false;
  /// Whether the latest command signals an ordinary event.
  bool endsWithOrdinaryEvent = false;
  /// By id, counted from 1.
  std::vector<Ref<MutableLaunch>> mutables;
  std::vector<Ref<const Operation>> recorded;
};

/// The last three parameters of most appends.
struct Events {
  ze_event_handle_t signal = nullptr;
  uint32_t waitCount = 0;
  ze_event_handle_t* waits = nullptr;
};

/// Of the objects that a recorded command uses.
void requireAlive(const Operation& operation);
void append(const Ref<List>& list, Operation operation, Events events);

/// Runs regular lists between `first` and `last`, and returns the command of the latter.
Ref<Command> execute(const Ref<Engine>& engine, std::span<ze_command_list_handle_t> lists,
                     Operation first, Operation last);

}  // namespace ze_driver
