// Copies of ordinary host memory that a host task writes.
#include <future>

#include "support/command_buffer.h"
#include "support/pool.h"

namespace conformance {
namespace {

/// A host task that numbers some words, once it is let go.
class Producer {
 public:
  Producer(ur_device_handle_t device, size_t count)
      : words(count), mustBeLetGo_(isStandIn(device)) {}
  Producer(const Producer&) = delete;
  ~Producer() { EXPECT_TRUE(wasLetGo_ || !mustBeLetGo_) << "a call waited for the task"; }

  Event enqueue(ur_queue_handle_t queue) {
    const auto produce = [](void* given) {
      auto& self = *static_cast<Producer*>(given);
      // NVIDIA does not promise that the calls in between return while a host function waits.
      const auto patience = std::chrono::seconds(self.mustBeLetGo_ ? 100 : 1);
      self.wasLetGo_ = self.go_.get_future().wait_for(patience) == std::future_status::ready;
      std::ranges::copy(sequence(self.words.size()), self.words.begin());
    };
    Event done;
    MUST(urEnqueueHostTaskExp(queue, produce, this, nullptr, 0, nullptr, done.out()));
    return done;
  }
  void letGo() { go_.set_value(); }

  Words words;

 private:
  std::promise<void> go_;
  bool mustBeLetGo_;
  bool wasLetGo_ = false;
};

/// NVIDIA's driver reads such memory when the copy is enqueued.
class UploadTest : public RawUsmTest {
 protected:
  void SetUp() override {
    if (GetParam()->backend != UR_BACKEND_CUDA) skip("it is about CUDA");
    RawUsmTest::SetUp();
  }
};
DEVICE_SUITE(LaterUploads, UploadTest);

TEST_P(LaterUploads, SeeWhatAHostTaskBeforeThemWrote) {
  for (const size_t count : {1u, kCount, 2'500'001u}) {
    const Allocation there(context, device, UR_USM_TYPE_DEVICE, 4 * count);
    Producer producer(device, count);
    producer.enqueue(queue);
    EXPECT_SUCCESS(urEnqueueUSMMemcpy(queue, false, there.get(), producer.words.data(), 4 * count,
                                      0, nullptr, nullptr));
    producer.letGo();
    EXPECT_TRUE(read(there.get(), count) == sequence(count)) << count;
  }
}

TEST_P(LaterUploads, FollowATaskThroughTheEventsOfOtherQueues) {
  const Queue between = makeQueue(context, device);
  const Queue last = makeQueue(context, device, UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const Mem buffer = zeroBuffer();
  Producer producer(device, kCount);
  const Event produced = producer.enqueue(queue);
  Event passed, written;
  EXPECT_SUCCESS(urEnqueueEventsWait(between, 1, produced.list(), passed.out()));
  EXPECT_SUCCESS(urEnqueueMemBufferWrite(last, buffer, false, 0, kBytes, producer.words.data(), 1,
                                         passed.list(), written.out()));
  producer.letGo();
  wait(written);
  EXPECT_EQ(readBuffer(queue, buffer), sequence(kCount));
}

TEST_P(LaterUploads, FollowATaskThroughNativeHandles) {
  const Allocation there(context, device, UR_USM_TYPE_DEVICE, kBytes);
  for (const bool byEvent : {true, false}) {
    const Queue first = makeQueue(context, device);
    Queue second = makeQueue(context, device);
    Producer producer(device, kCount);
    const Event produced = producer.enqueue(first);
    ur_native_handle_t handle = 0;
    Event imported;
    if (byEvent) {
      MUST(urEventGetNativeHandle(produced, &handle));
      MUST(urEventCreateWithNativeHandle(handle, context, nullptr, imported.out()));
    } else {
      MUST(urQueueGetNativeHandle(first, nullptr, &handle));
      MUST(urQueueCreateWithNativeHandle(handle, context, device, nullptr, second.out()));
    }
    EXPECT_SUCCESS(urEnqueueUSMMemcpy(second, false, there.get(), producer.words.data(), kBytes,
                                      byEvent, byEvent ? imported.list() : nullptr, nullptr));
    producer.letGo();
    MUST(urQueueFinish(second));
    EXPECT_EQ(read(there.get()), sequence(kCount)) << byEvent;
  }
}

TEST_P(LaterUploads, InACommandBufferDoToo) {
  const Allocation there(context, device, UR_USM_TYPE_DEVICE, kBytes);
  Producer producer(device, kCount);
  const ur_exp_command_buffer_desc_t desc{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC};
  CommandBuffer commands;
  MUST(urCommandBufferCreateExp(context, device, &desc, commands.out()));
  append({}, urCommandBufferAppendUSMMemcpyExp, commands.get(), there.get(), producer.words.data(),
         kBytes);
  MUST(urCommandBufferFinalizeExp(commands));
  producer.enqueue(queue);
  EXPECT_SUCCESS(urEnqueueCommandBufferExp(queue, commands, 0, nullptr, nullptr));
  producer.letGo();
  EXPECT_EQ(read(there.get()), sequence(kCount));
}

TEST_P(LaterUploads, OfRowsAndOfPartlyPinnedMemoryDoToo) {
  constexpr size_t kWidth = 1000, kPitch = 1024, kRows = 1500;
  const Allocation there(context, device, UR_USM_TYPE_DEVICE, 4 * kWidth * kRows);
  Producer producer(device, kPitch * kRows);
  MUST(urUSMImportExp(context, producer.words.data(), 100'000));
  producer.enqueue(queue);
  EXPECT_SUCCESS(urEnqueueUSMMemcpy2D(queue, false, there.get(), 4 * kWidth, producer.words.data(),
                                      4 * kPitch, 4 * kWidth, kRows, 0, nullptr, nullptr));
  producer.letGo();
  const Words all = sequence(kPitch * kRows);
  Words expected(kWidth * kRows);
  for (size_t i = 0; i < expected.size(); ++i) expected[i] = all[i / kWidth * kPitch + i % kWidth];
  EXPECT_TRUE(read(there.get(), expected.size()) == expected);
  MUST(urUSMReleaseExp(context, producer.words.data()));
}

TEST_P(LaterUploads, DoNotWaitForAnotherQueuesTask) {
  const Allocation there(context, device, UR_USM_TYPE_DEVICE, kBytes);
  const Queue other = makeQueue(context, device);
  Producer producer(device, 1);
  const Event produced = producer.enqueue(other);
  write(there.get(), sequence(kCount));
  EXPECT_EQ(read(there.get()), sequence(kCount));
  producer.letGo();
  wait(produced);
}

}  // namespace
}  // namespace conformance
