// An OpenCL CPU and a CUDA GPU at work in one process.
#include "support.hpp"

namespace {

sycl::device find(sycl::backend backend, sycl::info::device_type type, const std::string& name) {
  for (const sycl::device& device : sycl::device::get_devices(type)) {
    if (device.get_backend() == backend) return device;
  }
  harness::skip("there is no " + name);
}

struct Queues {
  DrainedQueue cpu{find(sycl::backend::opencl, sycl::info::device_type::cpu, "OpenCL CPU")};
  DrainedQueue gpu{find(sycl::backend::ext_oneapi_cuda, sycl::info::device_type::gpu, "CUDA GPU")};

  Queues() {
    // Some OpenCL drivers take no SPIR-V, which SYCL has no query for.
    try {
      sycl::get_kernel_bundle<sycl::bundle_state::executable>(cpu.get_context());
    } catch (const sycl::exception&) {
      harness::skip("the OpenCL CPU cannot build SYCL kernels");
    }
  }
};

// Tells which of the program's two device images ran.
int digitOfTarget() {
#ifdef __NVPTX__
  return 2;
#else
  return 1;
#endif
}

void appendDigit(sycl::queue& queue, sycl::buffer<int>& buffer) {
  queue.submit([&](sycl::handler& handler) {
    const sycl::accessor values(buffer, handler, sycl::read_write);
    handler.parallel_for(buffer.get_range(),
                         [=](sycl::id<1> i) { values[i] = values[i] * 10 + digitOfTarget(); });
  });
}

void checkWaits(sycl::queue& producer, sycl::queue& consumer) {
  const Usm<std::uint32_t> value(producer, 1, sycl::usm::alloc::host);
  inRounds([&](std::uint32_t seed) {
    consumer.single_task(produceSlowly(producer, value.get(), seed), [] {}).wait();
    const std::uint32_t seen = value[0];
    CHECK_EQ(seen, slowHash(seed));
  });
}

}  // namespace

TEST(bufferMovesBackAndForth) {
  Queues on;
  std::vector<int> values = iota(200);
  {
    sycl::buffer buffer(values);
    for (sycl::queue* queue : {&on.gpu, &on.cpu, &on.gpu, &on.gpu, &on.cpu}) {
      appendDigit(*queue, buffer);
    }
  }
  checkEach(values, 200, [](std::size_t i) { return i * 100000 + 21221; });
}

TEST(eachWaitsForTheOthersEvents) {
  Queues on;
  checkWaits(on.cpu, on.gpu);
  checkWaits(on.gpu, on.cpu);
}
