// Command queues and their fences.
#include "cache.hpp"

namespace ze_driver {
namespace {

struct Queue : Engine {
  static constexpr auto kKind = ZE_TEST_DRIVER_QUEUES;
};

struct Fence : Object {
  static constexpr auto kKind = ZE_TEST_DRIVER_FENCES;
  Ref<Command> signaller;

  bool isSignalled() const { return signaller && signaller->finished(); }
};

}  // namespace

void zeCommandQueueCreate(ze_context_handle_t context, ze_device_handle_t device,
                          const ze_command_queue_desc_t* desc, ze_command_queue_handle_t* result) {
  auto queue = std::make_shared<Queue>();
  queue->configure(device, required(desc));
  publish(result, queue, find<Context>(context));
}

void zeCommandQueueDestroy(ze_command_queue_handle_t queue) { destroy(find<Queue>(queue)); }

void zeCommandQueueExecuteCommandLists(ze_command_queue_handle_t handle, uint32_t count,
                                       ze_command_list_handle_t* lists,
                                       ze_fence_handle_t fenceHandle) {
  const auto queue = find<Queue>(handle);
  if (count == 0) misuse(ZE_RESULT_ERROR_INVALID_SIZE, "there are no lists");
  // Hardware drains the engine after each submission.
  Operation last{.followsEarlier = true, .blocksLater = true};
  const auto fence = fenceHandle ? find<Fence>(fenceHandle) : nullptr;
  if (fence) {
    if (fence->parent != queue)
      misuse(ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT, "the fence belongs to another queue");
    requireUnused(*fence);
    last.uses.push_back(fence);
  }
  const auto end = execute(queue, {&required(lists), count}, {}, std::move(last));
  if (fence) fence->signaller = end;
  if (queue->isSynchronous) waitFor(queue->stream, UINT64_MAX);
}

void zeCommandQueueSynchronize(ze_command_queue_handle_t queue, uint64_t timeout) {
  if (waitFor(find<Queue>(queue)->stream, timeout)) flushCache();
}

void zeFenceCreate(ze_command_queue_handle_t queue, const ze_fence_desc_t* desc,
                   ze_fence_handle_t* result) {
  auto fence = std::make_shared<Fence>();
  if (required(desc).flags & ZE_FENCE_FLAG_SIGNALED) fence->signaller = std::make_shared<Command>();
  publish(result, fence, find<Queue>(queue));
}

void zeFenceDestroy(ze_fence_handle_t fence) { destroy(find<Fence>(fence)); }

void zeFenceHostSynchronize(ze_fence_handle_t handle, uint64_t timeout) {
  const auto fence = find<Fence>(handle);
  if (waitUntil(timeout, [&] { return fence->isSignalled(); })) flushCache();
}

void zeFenceQueryStatus(ze_fence_handle_t fence) {
  if (!find<Fence>(fence)->isSignalled()) answerNotReady();
}

void zeFenceReset(ze_fence_handle_t handle) {
  const auto fence = find<Fence>(handle);
  requireUnused(*fence);
  fence->signaller = nullptr;
}

}  // namespace ze_driver
