#include "opencl/native.h"

namespace conformance {
namespace {

constexpr ur_queue_flags_t kUnordered = UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE;

class NativeCommandTest : public OpenCLTest {
 protected:
  void SetUp() override {
    OpenCLTest::SetUp();
    if (!info<ur_bool_t>(device, UR_DEVICE_INFO_ENQUEUE_NATIVE_COMMAND_SUPPORT_EXP))
      skip("the device has no native commands");
  }

  // Runs `work` with the driver's queue.
  static void enqueue(ur_queue_handle_t on, std::function<cl_int(cl_command_queue)> work,
                      const Waits& waits, ur_event_handle_t* event) {
    const auto call = [](ur_queue_handle_t given, void* data) {
      ur_native_handle_t native = 0;
      if (!EXPECT_SUCCESS(urQueueGetNativeHandle(given, nullptr, &native))) return;
      auto& function = *static_cast<decltype(work)*>(data);
      EXPECT_EQ(function(reinterpret_cast<cl_command_queue>(native)), CL_SUCCESS);
    };
    MUST(urEnqueueNativeCommandExp(on, call, &work, 0, nullptr, nullptr, waits.size(),
                                   waits.empty() ? nullptr : waits.data(), event));
  }

  static void copyNatively(ur_queue_handle_t on, ur_mem_handle_t to, ur_mem_handle_t from,
                           const Waits& waits, ur_event_handle_t* event) {
    const auto copy = [source = nativeOf(from), target = nativeOf(to)](cl_command_queue native) {
      return clEnqueueCopyBuffer(native, source, target, 0, 0, kCount * sizeof(uint32_t), 0,
                                 nullptr, nullptr);
    };
    enqueue(on, copy, waits, event);
  }
};
DEVICE_SUITE(OpenCLNativeCommands, NativeCommandTest);

TEST_P(OpenCLNativeCommands, RunsBetweenItsNeighbours) {
  const Mem from = zeroBuffer();
  const Mem to = zeroBuffer();
  fillSlowly(queue, from, 5);
  copyNatively(queue, to, from, {}, nullptr);
  add(queue, to, 1);
  EXPECT_DATA(readBuffer(queue, to), Words(kCount, 6));
}

TEST_P(OpenCLNativeCommands, ObeysItsWaitListAndItsEventCoversTheWork) {
  for (const ur_queue_flags_t flags : {ur_queue_flags_t{0}, kUnordered}) {
    const Queue tested = makeQueue(context, device, flags);
    const Queue reader = makeQueue(context, device);
    const Mem from = zeroBuffer();
    const Mem to = zeroBuffer();
    const Event earlier = fillSlowly(queue, from, 5);
    Event copied;
    copyNatively(tested, to, from, {earlier}, copied.out());
    EXPECT_EQ(commandOf(copied), UR_COMMAND_ENQUEUE_NATIVE_EXP);
    EXPECT_DATA(readBuffer(reader, to, {copied}), Words(kCount, 5)) << flags;
  }
}

TEST_P(OpenCLNativeCommands, UnfinishedWorkMakesTheQueueBusy) {
  cl_event gate = create(clCreateUserEvent, nativeOf(context));
  const Event owner = adopt(gate);
  enqueue(
      queue,
      [&](cl_command_queue native) {
        return clEnqueueMarkerWithWaitList(native, 1, &gate, nullptr);
      },
      {}, nullptr);
  EXPECT_FALSE(info<ur_bool_t>(queue, UR_QUEUE_INFO_EMPTY));
  MUST_CL(clSetUserEventStatus(gate, CL_COMPLETE));
  MUST(urQueueFinish(queue));
}

TEST_P(OpenCLNativeCommands, ProfilingEnclosesTheWork) {
  const Queue profiled = makeQueue(context, device, UR_QUEUE_FLAG_PROFILING_ENABLE);
  const Mem buffer = zeroBuffer();
  cl_mem target = nativeOf(buffer);
  const uint32_t one = 1;
  cl_event inner = nullptr;
  Event outer;
  enqueue(
      profiled,
      [&](cl_command_queue native) {
        return clEnqueueFillBuffer(native, target, &one, sizeof one, 0, sizeof one, 0, nullptr,
                                   &inner);
      },
      {}, outer.out());
  wait(outer);
  EXPECT_LE(info<uint64_t>(outer, UR_PROFILING_INFO_COMMAND_START),
            nativeInfo<cl_ulong>(clGetEventProfilingInfo, inner, CL_PROFILING_COMMAND_START));
  EXPECT_GE(info<uint64_t>(outer, UR_PROFILING_INFO_COMMAND_END),
            nativeInfo<cl_ulong>(clGetEventProfilingInfo, inner, CL_PROFILING_COMMAND_END));
  MUST_CL(clReleaseEvent(inner));
}

TEST_P(OpenCLNativeCommands, ARefusedCommandIsNotCalled) {
  int calls = 0;
  const auto count = [](ur_queue_handle_t, void* data) { ++*static_cast<int*>(data); };
  EXPECT_ERROR(INVALID_EVENT_WAIT_LIST, urEnqueueNativeCommandExp(queue, count, &calls, 0, nullptr,
                                                                  nullptr, 1, nullptr, nullptr));
  EXPECT_ERROR(INVALID_NULL_POINTER, urEnqueueNativeCommandExp(queue, nullptr, &calls, 0, nullptr,
                                                               nullptr, 0, nullptr, nullptr));
  EXPECT_EQ(calls, 0);
}

}  // namespace
}  // namespace conformance
