// The order of commands: queues, events and barriers.
#include <array>

#include "support.hpp"

namespace {

// A slow producer writes the first word, and a quick consumer copies it to the second.
class Relay {
 public:
  explicit Relay(const sycl::queue& queue) : words_(queue, 2) {}

  sycl::event produce(sycl::queue& queue, std::uint32_t seed) {
    seed_ = seed;
    return produceSlowly(queue, words_.get(), seed);
  }

  sycl::event consume(sycl::queue& queue, const std::vector<sycl::event>& after = {}) {
    return queue.single_task(after, [words = words_.get()] { words[1] = words[0]; });
  }

  // Reads before it hashes, or a late kernel would have time to catch up.
  bool produced() const { return isHash(words_[0]); }
  bool consumed() const { return isHash(words_[1]); }

 private:
  bool isHash(std::uint32_t word) const { return word == slowHash(seed_); }

  Usm<std::uint32_t> words_;
  std::uint32_t seed_ = 0;
};

std::array<DrainedQueue, 2> bothKindsOfQueue() {
  return {DrainedQueue(), DrainedQueue(sycl::property::queue::in_order{})};
}

}  // namespace

TEST(inOrderQueueNeedsNoEvents) {
  sycl::queue queue = inOrderQueue();
  Relay relay(queue);
  inRounds([&](std::uint32_t seed) {
    relay.produce(queue, seed);
    relay.consume(queue).wait();
    CHECK_DATA(relay.consumed());
  });
}

TEST(submissionsWithoutEvents) {
  sycl::queue queue = inOrderQueue();
  const Usm<int> counter(queue, 1);
  for (int i = 0; i < 1000; ++i) {
    sycl::ext::oneapi::experimental::single_task(queue, [data = counter.get()] { ++*data; });
  }
  queue.wait();
  CHECK_DATA_EQ(counter[0], 1000);
}

TEST(outOfOrderQueueFollowsEvents) {
  DrainedQueue queue;
  Relay first(queue);
  Relay second(queue);
  inRounds([&](std::uint32_t seed) {
    const std::vector both{first.produce(queue, seed), second.produce(queue, seed + 100)};
    sycl::event::wait({first.consume(queue, both), second.consume(queue, both)});
    CHECK_DATA(first.consumed());
    CHECK_DATA(second.consumed());
  });
}

TEST(dependenciesCrossQueues) {
  for (sycl::queue& producer : bothKindsOfQueue()) {
    for (sycl::queue& consumer : bothKindsOfQueue()) {
      Relay relay(producer);
      inRounds([&](std::uint32_t seed) {
        relay.consume(consumer, {relay.produce(producer, seed)}).wait();
        CHECK_DATA(relay.consumed());
      });
    }
  }
}

TEST(dependenciesCrossContexts) {
  const sycl::device device;
  DrainedQueue producer(sycl::context(device), device);
  DrainedQueue consumer(sycl::context(device), device);
  Relay relay(producer);
  inRounds([&](std::uint32_t seed) {
    consumer.single_task(relay.produce(producer, seed), [] {}).wait();
    CHECK_DATA(relay.produced());
  });
}

TEST(pollingAloneSeesCompletion) {
  DrainedQueue producer;
  DrainedQueue consumer;
  Relay relay(producer);
  const sycl::event done = relay.consume(consumer, {relay.produce(producer, 1)});
  CHECK(eventually([&] { return isComplete(done); }));
  CHECK_DATA(relay.consumed());
}

TEST(workOutlivesAnInOrderQueue) {
  Relay relay(inOrderQueue());
  inRounds([&](std::uint32_t seed) {
    sycl::event done;
    {
      sycl::queue queue = inOrderQueue();
      relay.produce(queue, seed);
      done = relay.consume(queue);
    }
    done.wait();
    CHECK_DATA(relay.consumed());
  });
}

// Intel's CPU driver deadlocks if one of its workers drops the last hold on one of its out-of-order
// queues.
TEST(workOutlivesAnOutOfOrderQueue) {
  const Usm<int> counter(inOrderQueue(), 1);
  const auto countUp = [data = counter.get()] { ++*data; };
  for (int i = 0; i < 1000; ++i) {
    sycl::event done;
    {
      sycl::queue queue;
      done = queue.single_task(queue.single_task(countUp), countUp);
    }
    CHECK(eventually([&] { return isComplete(done); }));
  }
  CHECK_DATA_EQ(counter[0], 2000);
}

TEST(emptyAfterWaiting) {
  for (sycl::queue& queue : bothKindsOfQueue()) {
    CHECK(queue.ext_oneapi_empty());
    Relay relay(queue);
    inRounds([&](std::uint32_t seed) {
      relay.produce(queue, seed);
      queue.wait();
      CHECK(queue.ext_oneapi_empty());
    });
  }
}

TEST(emptyOnlyWhenTheWorkIsDone) {
  for (sycl::queue& queue : bothKindsOfQueue()) {
    Relay relay(queue);
    inRounds([&](std::uint32_t seed) {
      relay.produce(queue, seed);
      CHECK(eventually([&] { return queue.ext_oneapi_empty(); }));
      CHECK_DATA(relay.produced());
    });
  }
}

TEST(barrierHoldsBackLaterCommands) {
  DrainedQueue queue;
  Relay relay(queue);
  inRounds([&](std::uint32_t seed) {
    relay.produce(queue, seed);
    queue.ext_oneapi_submit_barrier();
    relay.consume(queue).wait();
    CHECK_DATA(relay.consumed());
  });
}

TEST(barrierEventCoversEarlierCommands) {
  for (sycl::queue& queue : bothKindsOfQueue()) {
    Relay relay(queue);
    inRounds([&](std::uint32_t seed) {
      relay.produce(queue, seed);
      queue.ext_oneapi_submit_barrier().wait();
      CHECK_DATA(relay.produced());
    });
  }
}

TEST(barrierWaitsForAnotherQueue) {
  DrainedQueue producer;
  for (sycl::queue& consumer : bothKindsOfQueue()) {
    Relay relay(producer);
    inRounds([&](std::uint32_t seed) {
      consumer.ext_oneapi_submit_barrier({relay.produce(producer, seed)});
      relay.consume(consumer).wait();
      CHECK_DATA(relay.consumed());
    });
  }
}

TEST(barrierWaitsForAnotherContext) {
  const sycl::device device;
  DrainedQueue producer(sycl::context(device), device);
  DrainedQueue consumer(sycl::context(device), device);
  Relay relay(producer);
  inRounds([&](std::uint32_t seed) {
    consumer.ext_oneapi_submit_barrier({relay.produce(producer, seed)}).wait();
    CHECK_DATA(relay.produced());
  });
}
