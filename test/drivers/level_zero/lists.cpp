#include "lists.hpp"

#include <map>
#include <utility>

#include "cache.hpp"

namespace ze_driver {
namespace {

Ref<Event> useEvent(const List& list, Operation& operation, ze_event_handle_t handle) {
  auto event = find<Event>(handle);
  requireContext(*event, list.context);
  operation.uses.push_back(event);
  return event;
}

void requireMaySignal(const List& list, const EventPool& pool) {
  if (!pool.cards.empty() &&
      std::count(pool.cards.begin(), pool.cards.end(), list.device->card) == 0)
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "the event's pool was made for another card");
  if (!pool.counterFlags) return;
  if (!list.isInOrder)
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "only an in-order list signals a counter-based event");
  if (!(pool.counterFlags &
        (list.isImmediate ? ZE_EVENT_POOL_COUNTER_BASED_EXP_FLAG_IMMEDIATE
                          : ZE_EVENT_POOL_COUNTER_BASED_EXP_FLAG_NON_IMMEDIATE)))
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT,
           "the counter-based pool is for the other type of list");
}

/// Completes an operation with its events and the list's order.
void attachEvents(List& list, Operation& operation, Events events) {
  if (list.isClosed) misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "the list is closed");
  for (uint32_t i = 0; i < events.waitCount; ++i)
    operation.waits.push_back(useEvent(list, operation, (&required(events.waits))[i]));
  if (events.signal) {
    operation.signals = useEvent(list, operation, events.signal);
    requireMaySignal(list, operation.signals->pool());
  }
  list.endsWithOrdinaryEvent = operation.signals && !operation.signals->isCounterBased();
  operation.computes = list.group().computes;
  operation.isInOrder = list.isInOrder;
  if (list.isInOrder) operation.followsEarlier = operation.blocksLater = true;
}

/// Checks operations in the order of their submission, before any of them is submitted.
class Rehearsal {
 public:
  void check(const Operation& operation) {
    requireAlive(operation);
    if (operation.resets) needsReset_[operation.resets.get()] = false;
    const Event* event = operation.signals.get();
    if (!event || event->isCounterBased()) return;
    if (std::exchange(needsReset_.emplace(event, event->needsReset()).first->second, true)) {
      misuse(ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT,
             "the event to signal is already signalled, or about to be");
    }
  }

 private:
  std::map<const Event*, bool> needsReset_;
};

Ref<List> findExecutable(const Engine& engine, ze_command_list_handle_t handle) {
  auto list = find<List>(handle);
  requireContext(*list, engine.context);
  if (list->isImmediate)
    misuse(ZE_RESULT_ERROR_INVALID_COMMAND_LIST_TYPE, "an immediate list cannot be executed");
  if (!list->isClosed) misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "the list is not closed");
  if (list->ordinal != engine.ordinal || list->device->card != engine.device->card)
    misuse(ZE_RESULT_ERROR_INVALID_COMMAND_LIST_TYPE, "the list is for another group or card");
  // Submitting rewrites a list's end, and an in-order one's counters.
  requireUnused(*list);
  return list;
}

void requireInOrderLists() {
  if (settings().old)
    refuse(ZE_RESULT_ERROR_INVALID_ENUMERATION, "this driver has no in-order flag");
}

Ref<List> findImmediate(ze_command_list_handle_t handle) {
  auto list = find<List>(handle);
  if (!list->isImmediate) misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "the list is not immediate");
  return list;
}

}  // namespace

void Engine::configure(ze_device_handle_t deviceHandle, const ze_command_queue_desc_t& desc) {
  device = &deviceOf(deviceHandle);
  ordinal = desc.ordinal;
  isSynchronous = desc.mode == ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS;
  if (desc.index >= group().queues)
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "group %u has no queue %u", ordinal, desc.index);
  if (desc.flags & ZE_COMMAND_QUEUE_FLAG_IN_ORDER) requireInOrderLists();
}

void requireAlive(const Operation& operation) {
  for (const auto& object : operation.uses) {
    if (!object->handle) {
      misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "a recorded command's %s no longer exists",
             nameOf(object->kind));
    }
  }
}

void append(const Ref<List>& list, Operation operation, Events events) {
  attachEvents(*list, operation, events);
  if (list->isImmediate) {
    Rehearsal().check(operation);
    operation.uses.push_back(list);
  }
  if (!list->group().computes) ++driver().copyEngineAppends;
  driver().offloadingAppends += list->offloadsCopies;
  auto shared = std::make_shared<const Operation>(std::move(operation));
  if (!list->isImmediate) return list->recorded.push_back(std::move(shared));
  submit(list->stream, std::move(shared));
  if (list->isSynchronous) waitFor(list->stream, UINT64_MAX);
}

Ref<Command> execute(const Ref<Engine>& engine, std::span<ze_command_list_handle_t> handles,
                     Operation first, Operation last) {
  std::vector<Ref<List>> lists;
  Rehearsal rehearsal;
  for (ze_command_list_handle_t handle : handles) {
    lists.push_back(findExecutable(*engine, handle));
    for (const auto& operation : lists.back()->recorded) rehearsal.check(*operation);
  }
  rehearsal.check(last);
  last.uses.insert(last.uses.end(), lists.begin(), lists.end());
  last.uses.push_back(engine);
  first.isBookkeeping = last.isBookkeeping = true;

  Stream inner{.gate = submit(engine->stream, std::make_shared<const Operation>(std::move(first)))};
  inner.frontier.push_back(inner.gate);
  for (const auto& list : lists) {
    for (const auto& operation : list->recorded) submit(inner, operation);
  }
  return submit(engine->stream, std::make_shared<const Operation>(std::move(last)), inner.frontier);
}

void zeCommandListCreate(ze_context_handle_t context, ze_device_handle_t device,
                         const ze_command_list_desc_t* desc, ze_command_list_handle_t* result) {
  auto list = std::make_shared<List>();
  list->configure(device, {.ordinal = required(desc).commandQueueGroupOrdinal});
  list->isInOrder = desc->flags & ZE_COMMAND_LIST_FLAG_IN_ORDER;
  if (list->isInOrder) requireInOrderLists();
  list->isMutable =
      chained<ze_base_desc_t>(desc->pNext, ZE_STRUCTURE_TYPE_MUTABLE_COMMAND_LIST_EXP_DESC);
  publish(result, list, find<Context>(context));
}

void zeCommandListCreateImmediate(ze_context_handle_t context, ze_device_handle_t device,
                                  const ze_command_queue_desc_t* desc,
                                  ze_command_list_handle_t* result) {
  auto list = std::make_shared<List>();
  list->configure(device, required(desc));
  list->isImmediate = true;
  list->isInOrder = desc->flags & ZE_COMMAND_QUEUE_FLAG_IN_ORDER;
  const auto* offload = chained<Addition<ze_bool_t>>(desc->pNext, kCopyOffload);
  list->offloadsCopies = offload && offload->value;
  publish(result, list, find<Context>(context));
}

void zeCommandListDestroy(ze_command_list_handle_t list) { destroy(find<List>(list)); }

void zeCommandListClose(ze_command_list_handle_t handle) {
  const auto list = find<List>(handle);
  list->isClosed = !list->isImmediate;
}

void zeCommandListReset(ze_command_list_handle_t handle) {
  const auto list = find<List>(handle);
  requireUnused(*list);
  list->recorded.clear();
  list->mutables.clear();
  list->isClosed = false;
}

void zeCommandListHostSynchronize(ze_command_list_handle_t handle, uint64_t timeout) {
  const auto list = findImmediate(handle);
  if (settings().product == Product::LunarLake && list->isInOrder && list->endsWithOrdinaryEvent)
    return;
  if (waitFor(list->stream, timeout) && list->group().computes) flushCache();
}

void zeCommandListGetDeviceHandle(ze_command_list_handle_t list, ze_device_handle_t* device) {
  required(device) = find<List>(list)->device->handle();
}

void zeCommandListGetContextHandle(ze_command_list_handle_t list, ze_context_handle_t* context) {
  required(context) = static_cast<ze_context_handle_t>(find<List>(list)->parent->handle);
}

void zeCommandListGetOrdinal(ze_command_list_handle_t list, uint32_t* ordinal) {
  required(ordinal) = find<List>(list)->ordinal;
}

void zeCommandListIsImmediate(ze_command_list_handle_t list, ze_bool_t* isImmediate) {
  required(isImmediate) = find<List>(list)->isImmediate;
}

void zeCommandListAppendBarrier(ze_command_list_handle_t list, ze_event_handle_t signal,
                                uint32_t waitCount, ze_event_handle_t* waits) {
  // With events to wait for, a barrier does not wait for earlier commands.
  append(find<List>(list), {.followsEarlier = waitCount == 0, .blocksLater = true},
         {signal, waitCount, waits});
}

void zeCommandListAppendSignalEvent(ze_command_list_handle_t list, ze_event_handle_t event) {
  find<Event>(event);
  append(find<List>(list), {.followsEarlier = true}, {event});
}

void zeCommandListAppendWaitOnEvents(ze_command_list_handle_t list, uint32_t count,
                                     ze_event_handle_t* events) {
  append(find<List>(list), {.blocksLater = true}, {nullptr, count, events});
}

void zeCommandListAppendEventReset(ze_command_list_handle_t handle, ze_event_handle_t event) {
  const auto list = find<List>(handle);
  Operation operation{.followsEarlier = true, .blocksLater = true};
  operation.resets = useEvent(*list, operation, event);
  if (operation.resets->isCounterBased())
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "a counter-based event cannot be reset");
  append(list, std::move(operation), {});
}

void zeCommandListImmediateAppendCommandListsExp(ze_command_list_handle_t handle, uint32_t count,
                                                 ze_command_list_handle_t* lists,
                                                 ze_event_handle_t signal, uint32_t waitCount,
                                                 ze_event_handle_t* waits) {
  const auto list = findImmediate(handle);
  Operation first, last;
  attachEvents(*list, first, {nullptr, waitCount, waits});
  attachEvents(*list, last, {signal});
  execute(list, {&required(lists), count}, std::move(first), std::move(last));
  if (!list->group().computes) ++driver().copyEngineAppends;
  if (list->isSynchronous) waitFor(list->stream, UINT64_MAX);
}

}  // namespace ze_driver
