#include "support/image.h"

namespace conformance {
namespace {

DEVICE_SUITE(Lifetimes, DeviceTest);

template <class Object, class Retain, class Query>
void expectCounted(Object object, Retain retain, Query query) {
  EXPECT_EQ(info<uint32_t>(object, query), 1u);
  MUST(retain(object));
  Object second;
  *second.out() = object;
  EXPECT_EQ(info<uint32_t>(object, query), 2u);
  second.reset();
  EXPECT_EQ(info<uint32_t>(object, query), 1u);
}

TEST_P(Lifetimes, ContextsAreCounted) {
  expectCounted(makeContext({device}), urContextRetain, UR_CONTEXT_INFO_REFERENCE_COUNT);
}

TEST_P(Lifetimes, QueuesAreCounted) {
  expectCounted(makeQueue(context, device), urQueueRetain, UR_QUEUE_INFO_REFERENCE_COUNT);
}

TEST_P(Lifetimes, BuffersAreCounted) {
  expectCounted(zeroBuffer(), urMemRetain, UR_MEM_INFO_REFERENCE_COUNT);
}

TEST_P(Lifetimes, SamplersAreCounted) {
  requireImages(device);
  expectCounted(makeSampler(context, false, UR_SAMPLER_ADDRESSING_MODE_NONE), urSamplerRetain,
                UR_SAMPLER_INFO_REFERENCE_COUNT);
}

TEST_P(Lifetimes, ProgramsAreCounted) {
  expectCounted(loadProgram(context, device, "callee"), urProgramRetain,
                UR_PROGRAM_INFO_REFERENCE_COUNT);
}

TEST_P(Lifetimes, KernelsAreCounted) {
  expectCounted(sharedKernel("add"), urKernelRetain, UR_KERNEL_INFO_REFERENCE_COUNT);
}

TEST_P(Lifetimes, EventsAreCounted) {
  expectCounted(add(queue, zeroBuffer(), 1), urEventRetain, UR_EVENT_INFO_REFERENCE_COUNT);
}

TEST_P(Lifetimes, EventOutlivesItsQueue) {
  const Mem buffer = zeroBuffer();
  const Event event =
      fillSlowly(makeQueue(context, device, UR_QUEUE_FLAG_PROFILING_ENABLE), buffer, 9);
  EXPECT_DATA(readBuffer(queue, buffer, {event}), Words(kCount, 9));
  wait(event);
  EXPECT_EQ(info<ur_context_handle_t>(event, UR_EVENT_INFO_CONTEXT), context);
  EXPECT_NE(info<uint64_t>(event, UR_PROFILING_INFO_COMMAND_END), 0u);
}

TEST_P(Lifetimes, PendingWorkOutlivesEveryHandleButItsEvent) {
  Words result(kCount);
  Event done;
  {
    const Queue own = makeQueue(context, device);
    const Mem buffer = zeroBuffer();
    fillSlowly(own, buffer, 9);
    add(own, buffer, 1);
    MUST(urEnqueueMemBufferRead(own, buffer, false, 0, kCount * sizeof(uint32_t), result.data(), 0,
                                nullptr, done.out()));
  }
  wait(done);
  EXPECT_DATA(result, Words(kCount, 10));
}

TEST_P(Lifetimes, KernelOutlivesItsProgramAndObjectsTheirContext) {
  Context own = makeContext({device});
  const Queue ownQueue = makeQueue(own, device);
  const Mem buffer = makeBuffer(own, sequence(kCount));
  const Kernel kernel = makeKernel(buildProgram(own, device, "basic"), "add");
  own.reset();

  setArgs(kernel, buffer, 2u);
  launch(ownQueue, kernel, kCount);
  EXPECT_DATA(readBuffer(ownQueue, buffer), sequence(kCount, 2));
  const auto program = info<ur_program_handle_t>(kernel, UR_KERNEL_INFO_PROGRAM);
  const auto owner = info<ur_context_handle_t>(program, UR_PROGRAM_INFO_CONTEXT);
  EXPECT_EQ(info<ur_device_handle_t>(owner, UR_CONTEXT_INFO_DEVICES), device);
}

}  // namespace
}  // namespace conformance
