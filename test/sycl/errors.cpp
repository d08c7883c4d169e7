// Failed calls reach the program as SYCL says they must, and leave the runtime usable.
#include <filesystem>

#include "support.hpp"

namespace {

struct SolverError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Intel's is the loader that lies beside libsycl.
bool isUnderIntelsLoader() {
  const char* loader = std::getenv("URCHIN_TEST_LOADER");
  return loader && exists(std::filesystem::path(loader).replace_filename("libsycl.so"));
}

template <typename Body>
void checkThrows(sycl::errc expected, Body body,
                 harness::Location where = harness::Location::current()) {
  const sycl::exception error = thrownBy(body, where);
  if (error.code() == expected) return;
  harness::fail("SYCL error " + std::to_string(error.code().value()) + ", not " +
                    harness::show(expected) + ": " + error.what(),
                where);
}

void fillInGroupsOf(std::size_t size, sycl::queue& queue, std::size_t* data) {
  queue
      .parallel_for(sycl::nd_range<1>(size, size),
                    [=](sycl::nd_item<1> item) {
                      if (item.get_group().leader()) *data = size;
                    })
      .wait();
}

void checkStillWorks(sycl::queue& queue) {
  const Usm<std::size_t> value(queue, 1);
  fillInGroupsOf(4, queue, value.get());
  CHECK_DATA_EQ(value[0], 4);
}

}  // namespace

TEST(workGroupTooLarge) {
  sycl::queue queue = inOrderQueue();
  const Usm<std::size_t> value(queue, 1);
  const std::size_t limit = queue.get_device().get_info<sycl::info::device::max_work_group_size>();
  checkThrows(sycl::errc::nd_range, [&] { fillInGroupsOf(limit * 2, queue, value.get()); });
  checkStillWorks(queue);
  CHECK_DATA_EQ(value[0], 0);
}

TEST(workGroupOtherThanRequired) {
  DrainedQueue queue;
  checkThrows(sycl::errc::nd_range, [&] {
    queue.parallel_for(sycl::nd_range<1>(16, 4),
                       [](sycl::nd_item<1>) [[sycl::reqd_work_group_size(8)]] {});
  });
  checkStillWorks(queue);
}

TEST(allocationTooLargeGivesNull) {
  using sycl::usm::alloc;
  DrainedQueue queue;
  for (const alloc kind : {alloc::device, alloc::shared, alloc::host}) {
    CHECK(sycl::malloc(std::size_t{1} << 60, queue, kind) == nullptr);
  }
  checkStillWorks(queue);
}

TEST(deviceOfAPlainPointer) {
  const DrainedQueue queue;
  const int local = 0;
  checkThrows(sycl::errc::invalid, [&] { sycl::get_pointer_device(&local, queue.get_context()); });
}

TEST(hostTaskFailureReachesTheHandler) {
  std::vector<std::exception_ptr> caught;
  DrainedQueue queue([&](const sycl::exception_list& errors) {
    caught.insert(caught.end(), errors.begin(), errors.end());
  });
  queue.submit([](sycl::handler& handler) {
    handler.host_task([] { throw sycl::exception(sycl::errc::accessor); });
  });
  queue.wait_and_throw();
  CHECK_EQ(caught.size(), 1);
  checkThrows(sycl::errc::accessor, [&] { std::rethrow_exception(caught[0]); });
  checkStillWorks(queue);
}

TEST(interopTaskFailureReachesTheHandlerUnchanged) {
  std::vector<std::exception_ptr> caught;
  DrainedQueue queue([&](const sycl::exception_list& errors) {
    caught.insert(caught.end(), errors.begin(), errors.end());
  });
  queue.submit([](sycl::handler& handler) {
    handler.host_task([](const sycl::interop_handle&) { throw SolverError("singular matrix"); });
  });
  queue.wait_and_throw();
  CHECK_EQ(caught.size(), 1);
  try {
    std::rethrow_exception(caught[0]);
  } catch (const SolverError& error) {
    CHECK_EQ(std::string(error.what()), "singular matrix");
  } catch (const sycl::exception&) {
    CHECK(isUnderIntelsLoader() && queue.get_backend() == sycl::backend::ext_oneapi_cuda);
  }
  checkStillWorks(queue);
}
