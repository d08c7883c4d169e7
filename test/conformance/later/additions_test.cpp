// What releases after 2025.3 add.
#include <sys/wait.h>
#include <unistd.h>

#include <future>
#include <span>
#include <thread>

#include "support/fixture.h"
#include "support/usm.h"

namespace conformance {
namespace {

using Given = ur_exp_kernel_arg_properties_t;
constexpr auto kGiven = UR_STRUCTURE_TYPE_EXP_KERNEL_ARG_PROPERTIES;

std::array<Given, 2> addArguments(ur_mem_handle_t buffer, const uint32_t& amount) {
  return {
      Given{kGiven,
            nullptr,
            UR_EXP_KERNEL_ARG_TYPE_MEM_OBJ,
            0,
            sizeof(void*),
            {.memObjTuple = {buffer}}},
      Given{kGiven, nullptr, UR_EXP_KERNEL_ARG_TYPE_VALUE, 1, sizeof amount, {.value = &amount}}};
}

class LaterTest : public UsmTest {
 protected:
  static ur_result_t launchWith(ur_queue_handle_t on, ur_kernel_handle_t kernel,
                                std::span<const Given> arguments,
                                const ur_kernel_launch_ext_properties_t* chain = nullptr) {
    const size_t items = kCount, group = 1;
    return urEnqueueKernelLaunchWithArgsExp(on, kernel, 1, nullptr, &items, &group,
                                            arguments.size(), arguments.data(), chain, 0, nullptr,
                                            nullptr);
  }

  void expectHostTaskInOrder(ur_queue_handle_t on, bool withEvents) {
    const Allocation memory(context, device, UR_USM_TYPE_HOST, kCount * sizeof(uint32_t));
    auto* words = reinterpret_cast<uint32_t*>(memory.get());
    const Event filled = fillSlowly(on, words, 5);
    const auto triple = [](void* data) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      for (uint32_t& word : std::span(static_cast<uint32_t*>(data), kCount)) word *= 3;
    };
    Event done;
    MUST(urEnqueueHostTaskExp(on, triple, words, nullptr, withEvents,
                              withEvents ? filled.list() : nullptr,
                              withEvents ? done.out() : nullptr));
    wait(add(on, words, 1, withEvents ? Waits{done} : Waits()));
    EXPECT_DATA(Words(words, words + kCount), Words(kCount, 16));
    EXPECT_TRUE(!withEvents || commandOf(done) == UR_COMMAND_HOST_TASK_EXP);
  }
};
DEVICE_SUITE(Later, LaterTest);

TEST_P(Later, ThreadsThatShareAKernelEachLaunchWithTheirOwnArguments) {
  const Kernel kernel = sharedKernel("add");
  std::vector<std::future<Words>> results;
  for (const uint32_t amount : {1, 100}) {
    results.push_back(std::async(std::launch::async, [&, amount] {
      const Queue own = makeQueue(context, device);
      const Mem buffer = zeroBuffer();
      for (int i = 0; i < 100; ++i)
        EXPECT_SUCCESS(launchWith(own, kernel, addArguments(buffer, amount)));
      return readBuffer(own, buffer);
    }));
  }
  EXPECT_DATA(results[0].get(), Words(kCount, 100));
  EXPECT_DATA(results[1].get(), Words(kCount, 10'000));
}

TEST_P(Later, ABadArgumentIsNamedAndNothingRuns) {
  requireParameters();
  const Kernel kernel = sharedKernel("add");
  const Mem buffer = zeroBuffer();
  const uint32_t one = 1;
  auto arguments = addArguments(buffer, one);
  arguments[1].index = 9;
  EXPECT_ERROR(INVALID_KERNEL_ARGUMENT_INDEX, launchWith(queue, kernel, arguments));
  EXPECT_SAYS(lastError(adapter), "the index is 9");
  arguments = addArguments(buffer, one);
  arguments[1].value.value = nullptr;
  EXPECT_ERROR(INVALID_NULL_POINTER, launchWith(queue, kernel, arguments));
  ur_kernel_launch_ext_properties_t loop{UR_STRUCTURE_TYPE_KERNEL_LAUNCH_EXT_PROPERTIES, &loop};
  EXPECT_ERROR(INVALID_ARGUMENT, launchWith(queue, kernel, addArguments(buffer, one), &loop));
  EXPECT_DATA(readBuffer(queue, buffer), Words(kCount));
}

TEST_P(Later, AHostTaskRunsInItsQueuesOrder) { expectHostTaskInOrder(queue, false); }

TEST_P(Later, AForkedChildRunsHostTasksThoughItsParentHas) {
  if (info<ur_device_type_t>(device, UR_DEVICE_INFO_TYPE) != UR_DEVICE_TYPE_CPU ||
      !infoString(platform, UR_PLATFORM_INFO_VENDOR_NAME).starts_with("Intel"))
    skip("only Intel's CPU driver survives a fork");
  expectHostTaskInOrder(queue, false);
  const pid_t child = fork();
  if (child == 0) {
    alarm(30);
    expectHostTaskInOrder(queue, false);
    expectHostTaskInOrder(makeQueue(context, device, UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE),
                          true);
    _exit(HasFailure() ? 1 : 0);
  }
  int status = -1;
  EXPECT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
}

TEST_P(Later, AHostTaskWaitsForEventsAndHasOne) {
  expectHostTaskInOrder(makeQueue(context, device, UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE),
                        true);
}

TEST_P(Later, AHostTaskOnAnIdleQueueDoesNotRunInsideTheEnqueue) {
  const auto note = [](void* id) {
    *static_cast<std::thread::id*>(id) = std::this_thread::get_id();
  };
  for (int round = 0; round < 20; ++round) {
    std::thread::id runner = std::this_thread::get_id();
    MUST(urEnqueueHostTaskExp(queue, note, &runner, nullptr, 0, nullptr, nullptr));
    MUST(urQueueFinish(queue));
    ASSERT_NE(runner, std::this_thread::get_id());
  }
}

TEST_P(Later, ManyHostTasksShareFewThreads) {
  constexpr size_t kTasks = 200, kMostThreads = 64;
  struct Shared {
    std::promise<void> open;
    std::shared_future<void> opened = open.get_future();
    std::atomic<size_t> running = 0, ran = 0;
    std::atomic<bool> tooMany = false;
  } shared;
  const auto task = [](void* data) {
    auto& all = *static_cast<Shared*>(data);
    if (++all.running > kMostThreads) all.tooMany = true;
    all.opened.wait();
    --all.running;
    ++all.ran;
  };
  // Each queue's second task waits for its first, and must not keep a thread from any other.
  std::vector<Queue> queues;
  for (size_t i = 0; i < kTasks / 2; ++i) {
    // NVIDIA's driver waits for all work when it makes one of many streams, so they are made first.
    queues.push_back(makeQueue(context, device));
    MUST(urEnqueueEventsWait(queues.back(), 0, nullptr, nullptr));
  }
  for (size_t i = 0; i < kTasks; ++i) {
    EXPECT_SUCCESS(
        urEnqueueHostTaskExp(queues[i / 2], task, &shared, nullptr, 0, nullptr, nullptr));
  }
  // Time for too many to start. A correct runtime passes at any speed.
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  shared.open.set_value();
  for (const Queue& each : queues) MUST(urQueueFinish(each));
  EXPECT_EQ(shared.ran, kTasks);
  EXPECT_FALSE(shared.tooMany);
}

TEST_P(Later, ADeviceWaitCoversTheQueuesOfEveryContext) {
  const Context other = makeContext({device});
  const Queue there = makeQueue(other, device);
  const Mem buffer = zeroBuffer();
  const Event here = fillSlowly(queue, buffer, 1);
  std::atomic<bool> ran = false;
  const auto slow = [](void* flag) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    *static_cast<std::atomic<bool>*>(flag) = true;
  };
  MUST(urEnqueueHostTaskExp(there, slow, &ran, nullptr, 0, nullptr, nullptr));
  MUST(urDeviceWaitExp(device));
  EXPECT_TRUE(ran);
  EXPECT_EQ(statusOf(here), UR_EVENT_STATUS_COMPLETE);
}

TEST_P(Later, APrefetchToTheHostKeepsItsPlace) {
  const Allocation memory(context, device, UR_USM_TYPE_SHARED, kCount * sizeof(uint32_t));
  auto* words = reinterpret_cast<uint32_t*>(memory.get());
  fillSlowly(queue, words, 5);
  Event moved;
  MUST(urEnqueueUSMPrefetch(queue, words, 4, UR_USM_MIGRATION_FLAG_DEVICE_TO_HOST, 0, nullptr,
                            moved.out()));
  wait(moved);
  EXPECT_EQ(words[kCount - 1], 5u);
}

TEST_P(Later, TheNewQueriesHaveAnswers) {
  EXPECT_TRUE(info<ur_bool_t>(device, UR_DEVICE_INFO_DEVICE_WAIT_SUPPORT_EXP));
  // On Level Zero a host task would hold up the engine, and so other queues.
  const bool isLevelZero = GetParam()->backend == UR_BACKEND_LEVEL_ZERO;
  EXPECT_EQ(info<ur_bool_t>(device, UR_DEVICE_INFO_ENQUEUE_HOST_TASK_SUPPORT_EXP), !isLevelZero);
  EXPECT_TRUE(!isLevelZero || info<ur_bool_t>(device, UR_DEVICE_INFO_USE_NATIVE_ASSERT));
  EXPECT_TRUE(info<ur_device_type_t>(device, UR_DEVICE_INFO_TYPE) == UR_DEVICE_TYPE_GPU ||
              !info<ur_bool_t>(device, UR_DEVICE_INFO_IS_INTEGRATED_GPU));
#if RELEASE >= 20262
  EXPECT_EQ(info<uint32_t>(device, UR_DEVICE_INFO_NATIVE_VECTOR_WIDTH_LONG_LONG),
            info<uint32_t>(device, UR_DEVICE_INFO_NATIVE_VECTOR_WIDTH_LONG));
  EXPECT_GE(info<size_t>(device, UR_DEVICE_INFO_MAX_WORK_GROUPS), size_t{INT32_MAX});
#endif
}

#if RELEASE >= 20262
TEST_P(Later, ARecordedLaunchReplacesAnArgumentWhoseBufferHasGone) {
  const Kernel kernel = sharedKernel("add");
  const uint32_t amount = 7;
  MUST(launchWith(queue, kernel, addArguments(zeroBuffer(), amount)));
  MUST(urQueueFinish(queue));
  const Mem buffer = zeroBuffer();
  const ur_exp_command_buffer_desc_t desc{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC};
  Owned<ur_exp_command_buffer_handle_t, urCommandBufferReleaseExp> commands;
  MUST(urCommandBufferCreateExp(context, device, &desc, commands.out()));
  const size_t items = kCount, group = 1;
  MUST(urCommandBufferAppendKernelLaunchWithArgsExp(
      commands, kernel, 1, nullptr, &items, &group, 2, addArguments(buffer, amount).data(), 0,
      nullptr, 0, nullptr, 0, nullptr, nullptr, nullptr, nullptr));
  MUST(urCommandBufferFinalizeExp(commands));
  MUST(urEnqueueCommandBufferExp(queue, commands, 0, nullptr, nullptr));
  EXPECT_DATA(readBuffer(queue, buffer), Words(kCount, amount));
}
#endif

}  // namespace
}  // namespace conformance
