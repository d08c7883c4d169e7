// Unified shared memory: allocation, queries, copies, fills and hints.
#include <array>

#include "support.hpp"

namespace {

using sycl::usm::alloc;
constexpr std::array kinds{alloc::device, alloc::shared, alloc::host};

// The bytes around the filled range must stay zero.
template <std::size_t Size>
void checkFill(sycl::queue& queue, alloc kind, std::size_t offset) {
  constexpr std::size_t repeats = 37;
  constexpr std::size_t total = Size * repeats + 256;
  std::array<std::uint8_t, Size> pattern{};
  for (std::size_t i = 0; i < Size; ++i) pattern[i] = static_cast<std::uint8_t>(i % 251 + 1);

  Usm<std::uint8_t> bytes(queue, total, kind);
  queue.fill(bytes.get() + offset, pattern, repeats).wait();
  checkEach(bytes.read(), total, [&](std::size_t i) {
    return i >= offset && i < offset + Size * repeats ? pattern[(i - offset) % Size] : 0;
  });
}

template <std::size_t... Sizes>
void checkFills(std::size_t offset) {
  DrainedQueue queue;
  for (const alloc kind : kinds) (checkFill<Sizes>(queue, kind, offset), ...);
}

}  // namespace

TEST(kernelsWriteEveryKind) {
  DrainedQueue queue;
  for (const alloc kind : kinds) {
    Usm<std::size_t> values(queue, 1000, kind);
    queue.parallel_for(1000, [data = values.get()](std::size_t i) { data[i] = i * i; }).wait();
    const auto square = [](std::size_t i) { return i * i; };
    checkEach(values.read(), 1000, square);
    if (kind != alloc::device) checkEach(values, 1000, square);
  }
}

TEST(pointerQueries) {
  const DrainedQueue queue;
  const sycl::context context = queue.get_context();
  for (const alloc kind : kinds) {
    const Usm<int> values(queue, 100, kind);
    CHECK_EQ(sycl::get_pointer_type(values.get(), context), kind);
    CHECK_EQ(sycl::get_pointer_type(values.get() + 99, context), kind);
    CHECK(sycl::get_pointer_device(values.get() + 50, context) == queue.get_device());
  }
  const int local = 0;
  CHECK_EQ(sycl::get_pointer_type(&local, context), alloc::unknown);
}

TEST(alignedAllocations) {
  const DrainedQueue queue;
  for (const alloc kind : kinds) {
    for (const std::size_t alignment : {8, 64, 128, 4096}) {
      void* data = sycl::aligned_alloc(alignment, 100, queue, kind);
      CHECK(data != nullptr);
      CHECK_EQ(reinterpret_cast<std::uintptr_t>(data) % alignment, 0);
      sycl::free(data, queue);
    }
  }
}

TEST(copiesBetweenEveryPairOfKinds) {
  DrainedQueue queue;
  const std::vector<int> input = iota(500);
  for (const alloc fromKind : kinds) {
    for (const alloc toKind : kinds) {
      const Usm<int> from(queue, 500, fromKind);
      Usm<int> to(queue, 500, toKind);
      const sycl::event written = queue.copy(input.data(), from.get(), 500);
      queue.memcpy(to.get() + 10, from.get() + 100, 300 * sizeof(int), written).wait();
      checkEach(to.read(), 500, [](std::size_t i) { return i >= 10 && i < 310 ? i + 90 : 0; });
    }
  }
}

TEST(copiesBetweenPlainHostPointers) {
  const std::vector<int> from = iota(100);
  std::vector<int> to(100);
  DrainedQueue().copy(from.data(), to.data(), 100).wait();
  CHECK_DATA(to == from);
}

TEST(memsetOfAnOddRange) {
  DrainedQueue queue;
  Usm<std::uint8_t> bytes(queue, 64, alloc::device);
  queue.memset(bytes.get() + 3, 0xab, 41).wait();
  checkEach(bytes.read(), 64, [](std::size_t i) { return i >= 3 && i < 44 ? 0xab : 0; });
}

TEST(fillsWithPowerOfTwoPatterns) { checkFills<1, 2, 4, 8, 16, 128>(128); }

TEST(fillsWithOddAndWidePatterns) { checkFills<3, 7, 12, 129, 256>(128); }

TEST(fillsAtAnOddAddress) { checkFills<3, 4, 16>(1); }

TEST(fillWaitsForItsDependency) {
  DrainedQueue queue;
  Usm<std::uint32_t> values(queue, 30, alloc::device);
  inRounds([&](std::uint32_t seed) {
    const std::array<std::uint32_t, 3> pattern{seed, seed + 1, seed + 2};
    queue.fill(values.get(), pattern, 10, produceSlowly(queue, values.get(), seed));
    queue.wait();
    checkEach(values.read(), 30, [&](std::size_t i) { return pattern[i % 3]; });
  });
}

TEST(twoDimensionalCopy) {
  DrainedQueue queue;
  const std::vector<int> input = iota(80);
  const Usm<int> middle(queue, 60, alloc::device);
  Usm<int> output(queue, 45, alloc::device);
  // Five rows of seven, from a pitch of 16 through 12 to 9.
  const sycl::event first = queue.ext_oneapi_copy2d(input.data(), 16, middle.get(), 12, 7, 5);
  queue.ext_oneapi_copy2d(middle.get(), 12, output.get(), 9, 7, 5, first).wait();
  checkEach(output.read(), 45, [](std::size_t i) { return i % 9 < 7 ? i / 9 * 16 + i % 9 : 0; });
}

TEST(twoDimensionalFill) {
  DrainedQueue queue;
  Usm<int> values(queue, 60, alloc::device);
  queue.ext_oneapi_fill2d(values.get(), 10, 1234, 3, 4).wait();
  checkEach(values.read(), 60, [](std::size_t i) { return i < 40 && i % 10 < 3 ? 1234 : 0; });
}

TEST(prefetchKeepsTheDependencyChain) {
  DrainedQueue queue;
  const Usm<std::uint32_t> values(queue, 2);
  inRounds([&](std::uint32_t seed) {
    const sycl::event produced = produceSlowly(queue, values.get(), seed);
    const sycl::event hinted = queue.prefetch(values.get(), sizeof(std::uint32_t), produced);
    queue.copy(values.get(), values.get() + 1, 1, hinted).wait();
    CHECK_DATA_EQ(values[1], slowHash(seed));
  });
}

TEST(adviceYieldsAnEvent) {
  DrainedQueue queue;
  const Usm<int> values(queue, 1024);
  const sycl::event advised = queue.mem_advise(values.get(), 1024 * sizeof(int), 0);
  queue.fill(values.get(), 7, 1024, advised).wait();
  CHECK(isComplete(advised));
  checkEach(values, 1024, [](std::size_t) { return 7; });
}

TEST(kernelsFollowPointersStoredInMemory) {
  DrainedQueue queue;
  const Usm<int> target(queue, 1);
  const Usm<int*> pointer(queue, 1);
  pointer[0] = target.get();
  queue.single_task([indirect = pointer.get()] { **indirect = 42; }).wait();
  CHECK_DATA_EQ(target[0], 42);
}

// The compiler hands such captures over inside one value, and not as pointers.
TEST(aBlockInACapturedArrayOutlivesItsFree) {
  DrainedQueue queue;
  constexpr std::size_t kItems = 1031;
  const Usm<std::uint32_t> seen(queue, kItems);
  inRounds([&](std::uint32_t seed) {
    auto* source = sycl::malloc_device<std::uint32_t>(kItems, queue);
    queue.fill(source, seed, kItems).wait();
    const Usm<std::uint32_t> delay(queue, 1);
    const std::array ends{source, seen.get()};
    queue.parallel_for(sycl::range(kItems), produceSlowly(queue, delay.get(), seed),
                       [=](sycl::id<1> i) { ends[i < kItems][i] = ends[i >= kItems][i]; });
    sycl::free(source, queue);
    sycl::queue other(queue.get_context(), queue.get_device());
    const Usm<std::uint32_t> zeros(other, kItems, alloc::device);
    queue.wait();
    checkEach(seen, kItems, [&](std::size_t) { return seed; });
  });
}
