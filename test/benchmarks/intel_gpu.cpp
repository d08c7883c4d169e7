// Counts the instructions that the calling thread runs for an operation on Intel's real GPU driver,
// the driver's included. It steps through them with the processor's trap flag. Each line of its
// output has an operation's name and its count.
#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>

#include "real_drivers/commands.hpp"

namespace {

constexpr int kRounds = 5;
constexpr uint64_t kTrapFlag = 1 << 8;

std::atomic<long> steps;

/// It calls nothing and has no locals, so the pushes and pops disturb nothing on the stack.
[[gnu::noinline]] void toggleStepping() {
  asm volatile("pushfq; xorq %0, (%%rsp); popfq" : : "i"(kTrapFlag) : "memory", "cc");
}

template <class Operation>
long stepsOf(int calls, Operation& operation) {
  steps = 0;
  toggleStepping();
  for (int i = 0; i < calls; ++i) operation();
  toggleStepping();
  return steps / calls;
}

/// Prints the median round, in which no command buffer fills up and no pool grows.
template <class Operation>
void measure(const char* name, ur_queue_handle_t queue, int calls, Operation operation) {
  for (int round = 0; round < 3; ++round) {
    for (int i = 0; i < 2 * calls; ++i) operation();
    check(urQueueFinish(queue));
  }
  std::array<long, kRounds> rounds{};
  for (long& round : rounds) {
    // The first command after a finish differs from those in a stream. But a command buffer that
    // is still running would make its next submission wait.
    if (calls > 1) operation();
    round = stepsOf(calls, operation);
    check(urQueueFinish(queue));
  }
  std::ranges::sort(rounds);
  std::printf("%s %ld\n", name, rounds[kRounds / 2]);
}

void takeNativeHandles(const Gpu& gpu, ur_queue_handle_t queue) {
  ur_native_handle_t handle = 0;
  int32_t isList = 0;
  ur_queue_native_desc_t description{UR_STRUCTURE_TYPE_QUEUE_NATIVE_DESC, nullptr, &isList};
  check(urContextGetNativeHandle(gpu.context, &handle));
  check(urQueueGetNativeHandle(queue, &description, &handle));
}

void measureAll() {
  Gpu gpu;
  ur_queue_handle_t queue = gpu.makeQueue();
  void* source = gpu.deviceMemory(kMebibyte);
  void* target = gpu.deviceMemory(kMebibyte);
  ur_kernel_handle_t kernel = kernelThatWrites(gpu, source);
  // libsycl sets this on every kernel.
  const ur_bool_t indirect = true;
  check(urKernelSetExecInfo(kernel, UR_KERNEL_EXEC_INFO_USM_INDIRECT_ACCESS, sizeof indirect,
                            nullptr, &indirect));

  const auto measureLaunch = [&](const char* name, ur_queue_handle_t on, bool withEvent) {
    measure(name, on, 4, [&] {
      ur_event_handle_t event = nullptr;
      check(urKernelSetArgPointer(kernel, 0, nullptr, source));
      launch(on, kernel, withEvent ? &event : nullptr);
      if (withEvent) check(urEventRelease(event));
    });
  };
  const auto allocate = [&] {
    check(urUSMFree(gpu.context, gpu.deviceMemoryToFree(4 * kKibibyte)));
  };

  measureLaunch("launch", queue, false);
  measureLaunch("launch_event", queue, true);
  measure("copy", queue, 4, [&] { copy(queue, target, source, kKibibyte); });
  measure("allocate", queue, 4, allocate);
  ur_exp_command_buffer_handle_t graph = recordLaunches(gpu, kernel, 50);
  measure("graph", queue, 1,
          [&] { check(urEnqueueCommandBufferExp(queue, graph, 0, nullptr, nullptr)); });
  measureLaunch("out_of_order", gpu.makeQueue(kOutOfOrder), true);
  measureLaunch("profiled", gpu.makeQueue(kProfiling), true);
  takeNativeHandles(gpu, queue);
  measureLaunch("launch_exposed", queue, false);
  measure("allocate_exposed", queue, 4, allocate);
}

}  // namespace

int main() {
  std::signal(SIGTRAP, [](int) { steps.fetch_add(1, std::memory_order_relaxed); });
  measureAll();
}
