// Copies of ordinary host memory that a host task writes.
#include <future>

#include "support/pool.h"

namespace conformance {
namespace {

/// A host task that numbers some words, once it is let go.
class Producer {
 public:
  explicit Producer(size_t count) : words(count) {}

  Event enqueue(ur_queue_handle_t queue) {
    const auto produce = [](void* given) {
      auto& self = *static_cast<Producer*>(given);
      self.go_.get_future().wait();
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
    Producer producer(count);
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
  Producer producer(kCount);
  const Event produced = producer.enqueue(queue);
  Event passed, written;
  EXPECT_SUCCESS(urEnqueueEventsWait(between, 1, produced.list(), passed.out()));
  EXPECT_SUCCESS(urEnqueueMemBufferWrite(last, buffer, false, 0, kBytes, producer.words.data(), 1,
                                         passed.list(), written.out()));
  producer.letGo();
  wait(written);
  EXPECT_EQ(readBuffer(queue, buffer), sequence(kCount));
}

TEST_P(LaterUploads, OfRowsAndOfPartlyPinnedMemoryDoToo) {
  constexpr size_t kWidth = 1000, kPitch = 1024, kRows = 1500;
  const Allocation there(context, device, UR_USM_TYPE_DEVICE, 4 * kWidth * kRows);
  Producer producer(kPitch * kRows);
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
  Producer producer(1);
  const Event produced = producer.enqueue(other);
  write(there.get(), sequence(kCount));
  EXPECT_EQ(read(there.get()), sequence(kCount));
  producer.letGo();
  wait(produced);
}

}  // namespace
}  // namespace conformance
