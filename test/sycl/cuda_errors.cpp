// Failures on a GPU, and what the user is told. Each happens in a process of its own, since a
// fault spoils the GPU's context for good.
#include <cassert>

#include "support.hpp"

namespace {

void useLocalMemory(std::size_t bytes, sycl::queue& queue, int* result) {
  queue.submit([&](sycl::handler& handler) {
    const sycl::local_accessor<char> local(bytes, handler);
    handler.parallel_for(sycl::nd_range<1>(2, 2), [=](sycl::nd_item<1> item) {
      if (item.get_local_id(0) == 1) local[bytes - 1] = 42;
      sycl::group_barrier(item.get_group());
      if (item.get_local_id(0) == 0) *result = static_cast<unsigned char>(local[bytes - 1]);
    });
  });
  queue.wait();
}

void store(sycl::queue& queue, int* to, int value) {
  queue.single_task([=] {
    assert(value != 13);
    *to = value;
  });
  queue.wait_and_throw();
}

void checkFaultIsFinal(bool validAddress, int value) {
  sycl::queue queue = inOrderQueue();
  int* cell = sycl::malloc_device<int>(1, queue);
  store(queue, cell, 1);
  const auto checkLost = [](auto body) { checkContains(thrownBy(body).what(), "DEVICE_LOST"); };
  checkLost([&] { store(queue, validAddress ? cell : nullptr, value); });
  checkLost([&] { store(queue, cell, 2); });
  checkLost([&] { inOrderQueue().memset(cell, 0, sizeof(int)).wait_and_throw(); });
  sycl::free(cell, queue);
}

std::string logOf(const std::string& name) {
  CHECK_EQ(sycl::device().get_backend(), sycl::backend::ext_oneapi_cuda);
  return harness::runAlone(name).err;
}

template <int A, int B, int C>
void checkBlamesTheCompiler(sycl::queue& queue) {
  const auto launch = [&] {
    queue.parallel_for(sycl::nd_range<3>({A, B, C}, {A, B, C}),
                       [](sycl::nd_item<3>) [[sycl::reqd_work_group_size(A, B, C)]] {});
  };
  const std::string sizes = harness::show(A) + ", " + harness::show(B) + ", " + harness::show(C);
  const std::string reason = "reqd_work_group_size(" + sizes + "): DPC++ 2025.3 miscompiles";
  checkContains(thrownBy(launch).what(), reason);
  sycl::ext::oneapi::experimental::command_graph graph(queue);
  graph.begin_recording(queue);
  launch();
  graph.end_recording();
  thrownBy([&] { (void)graph.finalize(); });
}

}  // namespace

HIDDEN_TEST(requireThreeDimensions) {
  sycl::queue queue = inOrderQueue();
  checkBlamesTheCompiler<1, 1, 64>(queue);
  checkBlamesTheCompiler<1, 8, 4>(queue);
  checkBlamesTheCompiler<8, 4, 1>(queue);
  checkBlamesTheCompiler<4, 4, 4>(queue);
}

HIDDEN_TEST(askForTooMuchLocalMemory) {
  sycl::queue queue = inOrderQueue();
  const Usm<int> result(queue, 1);
  const std::size_t limit = queue.get_device().get_info<sycl::info::device::local_mem_size>();
  const std::string text = thrownBy([&] { useLocalMemory(limit + 8, queue, result.get()); }).what();
  checkContains(text, std::to_string(limit + 8));
  checkContains(text, std::to_string(limit));
  checkContains(text, "local memory");
  CHECK_EQ(result[0], 0);
  useLocalMemory(limit, queue, result.get());
  CHECK_EQ(result[0], 42);
}

HIDDEN_TEST(askForTooManyGroups) {
  sycl::queue queue = inOrderQueue();
  const auto launch = [&] { queue.parallel_for(sycl::range(1, 65537, 1), [](sycl::id<3>) {}); };
  checkContains(thrownBy(launch).what(), "65535");
}

HIDDEN_TEST(storeThroughNull) { checkFaultIsFinal(false, 1); }

HIDDEN_TEST(failAnAssertion) { checkFaultIsFinal(true, 13); }

// These throw with the reason. `urchin run` also logs it, so each has a process of its own.
TEST(tooMuchLocalMemoryNamesBothSizes) { logOf("askForTooMuchLocalMemory"); }
TEST(aRangeThatNoGridHoldsNamesTheLimit) { logOf("askForTooManyGroups"); }
TEST(aRequiredGroupOfThreeDimensionsNamesTheCompiler) { logOf("requireThreeDimensions"); }

TEST(illegalAddressLosesTheContext) {
  const std::string log = logOf("storeThroughNull");
  checkContains(log, "CUDA_ERROR_ILLEGAL_ADDRESS");
  checkContains(log, "not seen to end before it: kernel ");
  checkContains(log, "store(");
  checkContains(log, "lost");
}

TEST(failedAssertionLosesTheContext) {
  const std::string log = logOf("failAnAssertion");
  checkContains(log, "value != 13");
  checkContains(log, "CUDA_ERROR_ASSERT");
  checkContains(log, "lost");
}
