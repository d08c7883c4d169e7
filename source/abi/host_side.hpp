// Translates the calls that run a host task and that wait for a whole device.
#pragma once

#include "core/backend.hpp"
#include "core/queue/host_task.hpp"
#include "core/threading/patience.hpp"

namespace urchin::abi {

inline Status enqueueHostTask(Queue& queue, ur_exp_host_task_function_t function, void* data,
                              const ur_exp_host_task_properties_t*, Submission& submission) {
  noteWorkMayAwaitHost();
  return queue.runOnHost(std::make_unique<HostTask>(function, data), submission);
}

inline Status deviceWait(Device& device) {
  for (const Ref<Context>& context : Context::usable()) {
    if (&context->original() == context.get()) UR_TRY(context->queues().finishOn(device));
  }
  return {};
}

}  // namespace urchin::abi
