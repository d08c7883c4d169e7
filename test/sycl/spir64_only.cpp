// A program that was compiled with plain -fsycl, on a CUDA device.
#include "support.hpp"

HIDDEN_TEST(launch) {
  sycl::queue queue = inOrderQueue();
  const Usm<int> value(queue, 1);
  thrownBy([&] { queue.single_task([data = value.get()] { *data = 1; }).wait(); });
  CHECK_EQ(value[0], 0);
}

TEST(userIsToldTheFlags) {
  CHECK_EQ(sycl::device().get_backend(), sycl::backend::ext_oneapi_cuda);
  checkContains(harness::runAlone("launch").err, "-fsycl-targets=nvptx64-nvidia-cuda");
}
