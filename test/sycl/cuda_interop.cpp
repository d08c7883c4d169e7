// The driver API on the stream or graph behind a SYCL queue, which is how cuBLAS joins in.
#include "cuda_driver.hpp"

namespace {

namespace experimental = sycl::ext::oneapi::experimental;
using Word = std::uint32_t;

CUdeviceptr address(const void* pointer) { return reinterpret_cast<CUdeviceptr>(pointer); }

sycl::event copyNatively(sycl::queue& queue, const Word* from, Word* to, const sycl::event& after) {
  return queue.submit([&](sycl::handler& handler) {
    handler.depends_on(after);
    handler.ext_codeplay_enqueue_native_command([=](const sycl::interop_handle& handle) {
      CALL_DRIVER(cuMemcpyAsync, address(to), address(from), sizeof(Word),
                  handle.get_native_queue<cuda>());
    });
  });
}

void checkRunsBetweenKernels(sycl::queue& queue) {
  Usm<Word> words(queue, 3, sycl::usm::alloc::device);
  Word* data = words.get();
  inRounds([&](Word seed) {
    const sycl::event copied =
        copyNatively(queue, data, data + 1, produceSlowly(queue, data, seed));
    queue.single_task(copied, [=] { data[2] = data[1] + 1; }).wait();
    CHECK_EQ(words.read()[2], slowHash(seed) + 1);
  });
}

}  // namespace

TEST(commandOnAnInOrderQueue) {
  sycl::queue queue = inOrderQueue();
  checkRunsBetweenKernels(queue);
}

TEST(commandOnAnOutOfOrderQueue) {
  DrainedQueue queue;
  checkRunsBetweenKernels(queue);
}

TEST(commandSeesABuffersContents) {
  DrainedQueue queue;
  std::vector<int> values = iota(100);
  {
    sycl::buffer buffer(values);
    queue.submit([&](sycl::handler& handler) {
      const sycl::accessor data(buffer, handler, sycl::read_write);
      handler.ext_codeplay_enqueue_native_command([=](const sycl::interop_handle& handle) {
        const CUdeviceptr start = handle.get_native_mem<cuda>(data);
        CALL_DRIVER(cuMemcpyAsync, start, start + 50 * sizeof(int), 50 * sizeof(int),
                    handle.get_native_queue<cuda>());
      });
    });
  }
  checkEach(values, 100, [](std::size_t i) { return 50 + i % 50; });
}

TEST(commandInAGraph) {
  sycl::queue queue = inOrderQueue();
  Usm<Word> words(queue, 2, sycl::usm::alloc::device);
  Word* data = words.get();
  experimental::command_graph graph(queue);
  graph.begin_recording(queue);
  queue.single_task([=] { data[0] = 1000; });
  queue.submit([&](sycl::handler& handler) {
    handler.ext_codeplay_enqueue_native_command([=](const sycl::interop_handle& handle) {
      CHECK(handle.ext_codeplay_has_graph());
      const CUDA_MEMSET_NODE_PARAMS set{address(data), sizeof(Word), 7, sizeof(Word), 1, 1};
      CUgraphNode node = nullptr;
      CALL_DRIVER(cuGraphAddMemsetNode, &node, handle.ext_codeplay_get_native_graph<cuda>(),
                  nullptr, 0, &set, handle.get_native_context<cuda>());
    });
  });
  queue.single_task([=] { data[1] += data[0]; });
  graph.end_recording();
  const auto executable = graph.finalize();
  inRounds([&](Word round) {
    queue.ext_oneapi_graph(executable);
    CHECK_EQ(words.read()[1], 7 * round);
  });
}

TEST(streamOfAnInOrderQueueKeepsItsOrder) {
  sycl::queue queue = inOrderQueue();
  Usm<Word> words(queue, 2, sycl::usm::alloc::device);
  CUstream stream = sycl::get_native<cuda>(queue);
  inRounds([&](Word seed) {
    produceSlowly(queue, words.get(), seed);
    CALL_DRIVER(cuMemcpyAsync, address(words.get() + 1), address(words.get()), sizeof(Word),
                stream);
    CHECK_EQ(words.read()[1], slowHash(seed));
  });
}
