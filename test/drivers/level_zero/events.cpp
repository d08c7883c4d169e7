// Event pools, and what the host does with events.
#include "scheduler.hpp"

namespace ze_driver {
namespace {

void requireOrdinary(const Event& event) {
  if (event.isCounterBased()) {
    misuse(ZE_RESULT_ERROR_UNSUPPORTED_FEATURE,
           "the host may not signal or reset a counter-based event");
  }
}

}  // namespace

void zeEventPoolCreate(ze_context_handle_t context, const ze_event_pool_desc_t* desc,
                       uint32_t deviceCount, ze_device_handle_t* devices,
                       ze_event_pool_handle_t* result) {
  if (required(desc).count == 0) misuse(ZE_RESULT_ERROR_INVALID_SIZE, "the pool has no events");
  auto pool = std::make_shared<EventPool>();
  pool->flags = desc->flags;
  pool->taken.resize(desc->count);
  for (uint32_t i = 0; i < deviceCount; ++i)
    pool->cards.push_back(deviceOf((&required(devices))[i]).card);
  if (const auto* counter = chained<ze_event_pool_counter_based_exp_desc_t>(
          desc->pNext, ZE_STRUCTURE_TYPE_COUNTER_BASED_EVENT_POOL_EXP_DESC)) {
    if (settings().old)
      refuse(ZE_RESULT_ERROR_UNSUPPORTED_FEATURE, "this driver has no counter-based events");
    pool->counterFlags = counter->flags;
    if (!counter->flags) pool->counterFlags = ZE_EVENT_POOL_COUNTER_BASED_EXP_FLAG_IMMEDIATE;
  }
  publish(result, pool, find<Context>(context));
}

void zeEventPoolDestroy(ze_event_pool_handle_t pool) { destroy(find<EventPool>(pool)); }

void zeEventCreate(ze_event_pool_handle_t handle, const ze_event_desc_t* desc,
                   ze_event_handle_t* result) {
  const auto pool = find<EventPool>(handle);
  const uint32_t index = required(desc).index;
  if (index >= pool->taken.size() || pool->taken[index]) {
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "index %u is not free in a pool of %zu", index,
           pool->taken.size());
  }
  auto event = std::make_shared<Event>();
  event->index = index;
  event->isForHost = desc->signal & ZE_EVENT_SCOPE_FLAG_HOST;
  publish(result, event, pool);
  pool->taken[index] = true;
}

void zeEventDestroy(ze_event_handle_t handle) {
  const auto event = find<Event>(handle);
  destroy(event);
  event->pool().taken[event->index] = false;
}

void zeEventHostSignal(ze_event_handle_t handle) {
  const auto event = find<Event>(handle);
  requireOrdinary(*event);
  if (event->needsReset()) {
    misuse(ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT,
           "the event is already signalled, or about to be");
  }
  signalFromHost(*event);
}

void zeEventHostReset(ze_event_handle_t handle) {
  const auto event = find<Event>(handle);
  requireOrdinary(*event);
  requireUnused(*event);
  event->isSet = false;
}

void zeEventHostSynchronize(ze_event_handle_t handle, uint64_t timeout) {
  const auto event = find<Event>(handle);
  // Signals and queries pass without this: Intel's adapter makes them, so hardware must allow it.
  if (!(event->pool().flags & ZE_EVENT_POOL_FLAG_HOST_VISIBLE))
    misuse(ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT, "the event's pool is not host-visible");
  const auto signaller = event->signaller;
  if (!signaller || !event->isCounterBased()) {
    waitUntil(timeout, [&] { return event->isSignalled(); });
  } else if (waitUntil(timeout, [&] { return signaller->finished(); }) && signaller->computes &&
             settings().needsFlush()) {
    flushBehindAll();
  }
}

void zeEventQueryStatus(ze_event_handle_t handle) {
  const auto event = find<Event>(handle);
  const auto isSignalled = [&] { return event->isSignalled(); };
  const auto signaller = event->signaller;
  if (event->hasTimes() && signaller && !signaller->finished() && signaller->operation->isInOrder &&
      (event->isCounterBased() || !settings().needsFlush()))
    stall(isSignalled);
  if (!isSignalled()) answerNotReady();
}

void zeEventQueryKernelTimestamp(ze_event_handle_t handle, ze_kernel_timestamp_result_t* result) {
  const auto event = find<Event>(handle);
  if (!event->hasTimes())
    misuse(ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT, "the event's pool has no timestamps");
  if (!event->isSignalled() || !event->signaller) return answerNotReady();
  const uint64_t start = event->signaller->startTicks, end = event->signaller->endTicks;
  // A hardware context counts only the time for which it ran, so its clock is another.
  required(result) = {.global = {kernelTimestamp(start), kernelTimestamp(end)},
                      .context = {1, kernelTimestamp(1 + end - start)}};
}

}  // namespace ze_driver
