// cuBLAS in a native command, on a queue and in a graph. It needs a real GPU and NVIDIA's library.
#include <dlfcn.h>

#include "cuda_driver.hpp"

namespace {

namespace experimental = sycl::ext::oneapi::experimental;

constexpr int kSide = 512, kCells = kSide * kSide;

// cuBLAS is opened, not linked, so that building needs none of it.
class Blas {
 public:
  Blas() {
    if (dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cudaStandInCalls"))
      harness::skip("cuBLAS cannot run on the stand-in");
    for (const char* name : {"libcublas.so.13", "libcublas.so.12"}) {
      if (!library_) library_ = dlopen(name, RTLD_NOW);
    }
    if (!library_) harness::skip("cuBLAS is not installed");
  }
  Blas(const Blas&) = delete;
  ~Blas() {
    if (handle_) call("cublasDestroy_v2", handle_);
  }

  // cuBLAS makes its handle in the current context.
  void useStream(CUstream stream) {
    if (!handle_) CHECK_EQ(call("cublasCreate_v2", &handle_), 0);
    CHECK_EQ(call("cublasSetStream_v2", handle_, stream), 0);
  }

  // Enqueues product = matrix * matrix, and then sum = the sum of the product's cells. The second
  // needs a workspace.
  void squareAndSum(const float* matrix, float* product, float* sum) {
    const float one = 1, zero = 0;
    constexpr int kAsItIs = 0, kOnHost = 0, kOnDevice = 1;
    CHECK_EQ(call("cublasSetPointerMode_v2", handle_, kOnHost), 0);
    CHECK_EQ(call("cublasSgemm_v2", handle_, kAsItIs, kAsItIs, kSide, kSide, kSide, &one, matrix,
                  kSide, matrix, kSide, &zero, product, kSide),
             0);
    CHECK_EQ(call("cublasSetPointerMode_v2", handle_, kOnDevice), 0);
    CHECK_EQ(call("cublasSasum_v2", handle_, kCells, product, 1, sum), 0);
  }

 private:
  template <typename... Arguments>
  int call(const char* name, Arguments... arguments) const {
    return reinterpret_cast<int (*)(Arguments...)>(dlsym(library_, name))(arguments...);
  }

  void* library_ = nullptr;
  void* handle_ = nullptr;
};

// Each round doubles a diagonal matrix, has cuBLAS square it, and adds 1 to the sum.
struct Chain {
  explicit Chain(sycl::queue& queue) : queue(queue) {
    queue.parallel_for(kSide, [cells = matrix.get()](sycl::id<1> i) { cells[i * (kSide + 1)] = 1; })
        .wait();
    blas.useStream(sycl::get_native<cuda>(queue));
  }

  void submit() {
    const sycl::event doubled =
        queue.parallel_for(kCells, [cells = matrix.get()](sycl::id<1> i) { cells[i] *= 2; });
    const sycl::event squared = queue.submit([&](sycl::handler& handler) {
      handler.depends_on(doubled);
      handler.ext_codeplay_enqueue_native_command(
          [this](const sycl::interop_handle& handle) { callBlas(handle); });
    });
    queue.single_task(squared, [total = sum.get()] { *total += 1; });
  }

  void callBlas(const sycl::interop_handle& handle) {
    CUstream stream = handle.get_native_queue<cuda>();
    blas.useStream(stream);
    CUgraph graph =
        handle.ext_codeplay_has_graph() ? handle.ext_codeplay_get_native_graph<cuda>() : nullptr;
    if (graph) {
      CALL_DRIVER(cuStreamBeginCaptureToGraph, stream, graph, nullptr, nullptr, 0,
                  CU_STREAM_CAPTURE_MODE_GLOBAL);
    }
    blas.squareAndSum(matrix.get(), product.get(), sum.get());
    if (graph) CALL_DRIVER(cuStreamEndCapture, stream, &graph);
  }

  void check(std::uint32_t round) {
    queue.wait_and_throw();
    CHECK_EQ(sum.read()[0], (kSide << (2 * round)) + 1);
  }

  sycl::queue& queue;
  Blas blas;
  Usm<float> matrix{queue, kCells, sycl::usm::alloc::device};
  Usm<float> product{queue, kCells, sycl::usm::alloc::device};
  Usm<float> sum{queue, 1, sycl::usm::alloc::device};
};

}  // namespace

TEST(onEitherKindOfQueue) {
  for (sycl::queue queue : {inOrderQueue(), sycl::queue()}) {
    Chain chain(queue);
    inRounds([&](std::uint32_t round) {
      chain.submit();
      chain.check(round);
    });
  }
}

TEST(inAGraph) {
  for (sycl::queue queue : {inOrderQueue(), sycl::queue()}) {
    Chain chain(queue);
    experimental::command_graph graph(queue);
    graph.begin_recording(queue);
    chain.submit();
    graph.end_recording();
    const auto executable = graph.finalize();
    inRounds([&](std::uint32_t round) {
      queue.ext_oneapi_graph(executable);
      chain.check(round);
    });
  }
}
