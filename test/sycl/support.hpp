// What the SYCL programs share besides the harness.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <sycl/sycl.hpp>
#include <thread>
#include <vector>

#include "harness.hpp"

using harness::checkContains;
using harness::checkEach;

// The properties of a queue whose order does not matter to its case. They are the default ones,
// and so out of order, unless URCHIN_TEST_IN_ORDER is set.
inline sycl::property_list eitherOrder() {
  if (std::getenv("URCHIN_TEST_IN_ORDER") == nullptr) return {};
  return {sycl::property::queue::in_order{}};
}

// Such a queue, which is finished before it is released. Otherwise Intel's CPU driver can deadlock,
// which Intel's adapter does not prevent. queues.cpp and exits.cpp have the cases for that.
class DrainedQueue : public sycl::queue {
 public:
  using queue::queue;
  DrainedQueue() : queue(eitherOrder()) {}
  DrainedQueue(const sycl::context& context, const sycl::device& device)
      : queue(context, device, eitherOrder()) {}
  ~DrainedQueue() { wait(); }
};

inline sycl::queue inOrderQueue() { return sycl::queue(sycl::property::queue::in_order{}); }

// Owns a zeroed USM allocation. Kernels capture get().
template <typename T>
class Usm {
 public:
  Usm(const sycl::queue& queue, std::size_t count, sycl::usm::alloc kind = sycl::usm::alloc::shared)
      : queue_(queue), count_(count), data_(sycl::malloc<T>(count, queue, kind), {queue}) {
    CHECK(data_ != nullptr);
    queue_.memset(get(), 0, count * sizeof(T)).wait();
  }

  T* get() const { return data_.get(); }
  T& operator[](std::size_t index) const { return get()[index]; }

  std::vector<T> read() {
    std::vector<T> values(count_);
    queue_.copy(get(), values.data(), count_).wait();
    return values;
  }

 private:
  struct Free {
    sycl::queue queue;
    void operator()(T* data) const { sycl::free(data, queue); }
  };

  sycl::queue queue_;
  std::size_t count_;
  std::unique_ptr<T, Free> data_;
};

inline std::vector<int> iota(std::size_t count) {
  std::vector<int> values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

// Takes milliseconds, so that a command that fails to wait for it reads a stale value. A device
// that interprets its kernels needs fewer steps for that. Kernels capture a copy of slowHash.
struct SlowHash {
  std::uint32_t steps = 4'000'000;

  SlowHash() {
    if (const char* text = std::getenv("URCHIN_TEST_HASH_STEPS")) steps = std::stoul(text);
  }

  std::uint32_t operator()(std::uint32_t value) const {
    for (std::uint32_t i = 0; i < steps; ++i) value = (value ^ (value >> 15)) * 2654435761U + i;
    return value;
  }
};

inline const SlowHash slowHash;

// Submits `*to = slowHash(seed)`.
inline sycl::event produceSlowly(sycl::queue& queue, std::uint32_t* to, std::uint32_t seed) {
  return queue.single_task([=, hash = slowHash] { *to = hash(seed); });
}

// Calls body(seed) a few times. The first round builds the kernels, which takes long enough to
// hide a missing dependency.
template <typename Body>
void inRounds(Body body) {
  for (std::uint32_t seed = 1; seed <= 4; ++seed) body(seed);
}

// Polls a condition without making any call that waits for the device.
template <typename Condition>
bool eventually(Condition condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  return true;
}

inline bool isComplete(const sycl::event& event) {
  return event.get_info<sycl::info::event::command_execution_status>() ==
         sycl::info::event_command_status::complete;
}

// Fails unless body() throws a SYCL exception, and returns that.
template <typename Body>
sycl::exception thrownBy(Body body, harness::Location where = harness::Location::current()) {
  try {
    body();
  } catch (const sycl::exception& error) {
    return error;
  }
  harness::fail("nothing was thrown", where);
}
