// Commands in the API of DPC++ 2025.3, and what the stand-in has seen of them.
#pragma once

#include <chrono>
#include <thread>

#include "gpu.hpp"

inline constexpr size_t kNoOffset = 0, kWorkItems = 64;
/// Either runtime gives a copy of this size between host and device to a copy engine.
inline constexpr size_t kLargeCopy = kMebibyte;

/// A kernel that is ready to launch, and writes that memory.
inline ur_kernel_handle_t kernelThatWrites(Gpu& gpu, void* memory) {
  ur_kernel_handle_t kernel = gpu.makeKernel("increment");
  check(urKernelSetArgPointer(kernel, 0, nullptr, memory));
  return kernel;
}

inline void launch(ur_queue_handle_t queue, ur_kernel_handle_t kernel,
                   ur_event_handle_t* event = nullptr, ur_event_handle_t after = nullptr) {
  check(urEnqueueKernelLaunch(queue, kernel, 1, &kNoOffset, &kWorkItems, &kWorkItems, 0, nullptr,
                              after ? 1 : 0, after ? &after : nullptr, event));
}

inline void copy(ur_queue_handle_t queue, void* to, const void* from, size_t size,
                 ur_event_handle_t* event = nullptr, ur_event_handle_t after = nullptr) {
  check(urEnqueueUSMMemcpy(queue, false, to, from, size, after ? 1 : 0, after ? &after : nullptr,
                           event));
}

inline void fill(ur_queue_handle_t queue, void* memory, size_t size,
                 ur_event_handle_t* event = nullptr) {
  const uint32_t pattern = 0x0badcafe;
  check(urEnqueueUSMFill(queue, memory, sizeof pattern, &pattern, size, 0, nullptr, event));
}

/// A finalized command buffer that launches the kernel that many times, in order.
inline ur_exp_command_buffer_handle_t recordLaunches(Gpu& gpu, ur_kernel_handle_t kernel,
                                                     int launches) {
  const ur_exp_command_buffer_desc_t description{.stype = UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC,
                                                 .isInOrder = true};
  ur_exp_command_buffer_handle_t graph = nullptr;
  check(urCommandBufferCreateExp(gpu.context, gpu.device, &description, &graph));
  gpu.atEnd([graph] { urCommandBufferReleaseExp(graph); });
  for (int i = 0; i < launches; ++i)
    check(urCommandBufferAppendKernelLaunchExp(graph, kernel, 1, &kNoOffset, &kWorkItems,
                                               &kWorkItems, 0, nullptr, 0, nullptr, 0, nullptr,
                                               nullptr, nullptr, nullptr));
  check(urCommandBufferFinalizeExp(graph));
  return graph;
}

inline bool hasCommandBuffers(const Gpu& gpu) {
  return ask<ur_bool_t>(urDeviceGetInfo, gpu.device, UR_DEVICE_INFO_COMMAND_BUFFER_SUPPORT_EXP);
}

inline bool isComplete(ur_event_handle_t event) {
  return ask<ur_event_status_t>(urEventGetInfo, event, UR_EVENT_INFO_COMMAND_EXECUTION_STATUS) ==
         UR_EVENT_STATUS_COMPLETE;
}

/// Fills and most copies are kernels too.
inline uint64_t endedKernels() { return fake_xe_count("kernel"); }

template <class Condition>
void pollUntil(Condition holds, std::source_location where = std::source_location::current()) {
  using namespace std::chrono_literals;
  const auto limit = std::chrono::steady_clock::now() + 20s;
  for (; !holds(); std::this_thread::sleep_for(200us))
    if (std::chrono::steady_clock::now() > limit) throwFailure("the poll never ended", where);
}

/// Returns once the engines have played all that they were given, or wait for something.
inline void letEnginesRun() {
  pollUntil([] { return fake_xe_play() == 0; });
}
