// Memory on GPUs: moving between two of them, peer access, virtual memory and hints.
#include "support.hpp"

namespace {

namespace experimental = sycl::ext::oneapi::experimental;
using Access = experimental::address_access_mode;
using sycl::usm::alloc;

constexpr std::size_t count = 256;

struct TwoGpus {
  static std::vector<sycl::device> find() {
    std::vector<sycl::device> devices = sycl::device().get_platform().get_devices();
    if (devices.size() < 2) harness::skip("there is only one GPU");
    devices.resize(2);
    return devices;
  }

  std::vector<sycl::device> devices = find();
  sycl::context context{devices};
  DrainedQueue first{context, devices[0]};
  DrainedQueue second{context, devices[1]};
};

void addToEach(sycl::queue& queue, sycl::buffer<int>& buffer, int amount) {
  queue.submit([&](sycl::handler& handler) {
    const sycl::accessor values(buffer, handler, sycl::read_write);
    handler.parallel_for(buffer.get_range(), [=](sycl::id<1> i) { values[i] += amount; });
  });
}

sycl::event addIndex(sycl::queue& queue, int* data, const sycl::event& after = {}) {
  return queue.parallel_for(sycl::range(count), after,
                            [=](std::size_t i) { data[i] += static_cast<int>(i); });
}

std::vector<int> read(sycl::queue& queue, const int* data) {
  std::vector<int> values(count);
  queue.copy(data, values.data(), count).wait();
  return values;
}

}  // namespace

TEST(bufferFollowsKernelsBetweenGpus) {
  TwoGpus gpus;
  std::vector<int> values = iota(count);
  {
    sycl::buffer buffer(values);
    for (int round = 0; round < 3; ++round) {
      addToEach(gpus.first, buffer, 1);
      addToEach(gpus.second, buffer, 100);
    }
  }
  checkEach(values, count, [](std::size_t i) { return i + 303; });
}

TEST(partialWriteOnAnotherGpuKeepsTheRest) {
  TwoGpus gpus;
  std::vector<int> input = iota(count);
  sycl::buffer buffer(input.begin(), input.end());
  addToEach(gpus.first, buffer, 1000);
  gpus.second.submit([&](sycl::handler& handler) {
    handler.fill(sycl::accessor(buffer, handler, sycl::range(10), sycl::id(5)), 0);
  });
  addToEach(gpus.first, buffer, 1);
  checkEach(buffer.get_host_access(), count,
            [](std::size_t i) { return i >= 5 && i < 15 ? 1 : i + 1001; });
}

TEST(deviceMemoryIsCopiedBetweenGpus) {
  TwoGpus gpus;
  const Usm<std::uint32_t> from(gpus.first, 1, alloc::device);
  Usm<std::uint32_t> to(gpus.second, 1, alloc::device);
  CHECK(sycl::get_pointer_device(from.get(), gpus.context) == gpus.devices[0]);
  CHECK(sycl::get_pointer_device(to.get(), gpus.context) == gpus.devices[1]);
  inRounds([&](std::uint32_t seed) {
    gpus.second.copy(from.get(), to.get(), 1, produceSlowly(gpus.first, from.get(), seed)).wait();
    CHECK_EQ(to.read()[0], slowHash(seed));
  });
}

TEST(kernelWritesAPeersMemory) {
  TwoGpus gpus;
  sycl::device& visitor = gpus.devices[0];
  const sycl::device& owner = gpus.devices[1];
  if (!visitor.ext_oneapi_can_access_peer(owner)) harness::skip("the GPUs are not peers");
  Usm<int> values(gpus.second, count, alloc::device);
  for (int round = 0; round < 2; ++round) {
    visitor.ext_oneapi_enable_peer_access(owner);
    addIndex(gpus.first, values.get()).wait();
    visitor.ext_oneapi_disable_peer_access(owner);
  }
  checkEach(values.read(), count, [](std::size_t i) { return 2 * i; });
}

TEST(physicalMemoryKeepsItsContentsAtANewAddress) {
  const sycl::device device;
  if (!device.has(sycl::aspect::ext_oneapi_virtual_mem)) {
    harness::skip("the GPU has no virtual memory");
  }
  const sycl::context context(device);
  DrainedQueue queue(context, device);
  const std::size_t page = experimental::get_mem_granularity(device, context);
  const std::uintptr_t range = experimental::reserve_virtual_mem(2 * page, context);
  const experimental::physical_mem memory(queue, page);

  auto* low = static_cast<int*>(memory.map(range, page, Access::read_write));
  CHECK_EQ(experimental::get_access_mode(low, page, context), Access::read_write);
  addIndex(queue, low, queue.fill(low, 7, count)).wait();
  experimental::unmap(low, page, context);

  auto* high = static_cast<int*>(memory.map(range + page, page, Access::read));
  CHECK_EQ(experimental::get_access_mode(high, page, context), Access::read);
  checkEach(read(queue, high), count, [](std::size_t i) { return 7 + i; });
  experimental::set_access_mode(high, page, Access::read_write, context);
  addIndex(queue, high).wait();
  checkEach(read(queue, high), count, [](std::size_t i) { return 7 + 2 * i; });
  experimental::unmap(high, page, context);
  experimental::free_virtual_mem(range, 2 * page, context);
}

TEST(hintsLeaveSharedMemoryIntact) {
  DrainedQueue queue;
  const Usm<int> values(queue, count);
  constexpr std::size_t bytes = count * sizeof(int);
  std::size_t rounds = 0;
  for (const int advice :
       {UR_USM_ADVICE_FLAG_SET_READ_MOSTLY, UR_USM_ADVICE_FLAG_CLEAR_READ_MOSTLY,
        UR_USM_ADVICE_FLAG_SET_PREFERRED_LOCATION, UR_USM_ADVICE_FLAG_SET_PREFERRED_LOCATION_HOST,
        UR_USM_ADVICE_FLAG_CLEAR_PREFERRED_LOCATION, UR_USM_ADVICE_FLAG_SET_ACCESSED_BY_DEVICE,
        UR_USM_ADVICE_FLAG_CLEAR_ACCESSED_BY_DEVICE, UR_USM_ADVICE_FLAG_DEFAULT}) {
    const sycl::event advised = queue.mem_advise(values.get(), bytes, advice);
    addIndex(queue, values.get(), queue.prefetch(values.get(), bytes, advised)).wait();
    ++rounds;
    checkEach(values, count, [&](std::size_t i) { return rounds * i; });
  }
}

HIDDEN_TEST(prefetchDeviceMemory) {
  DrainedQueue queue;
  Usm<int> values(queue, count, alloc::device);
  const sycl::event filled = queue.fill(values.get(), 7, count);
  addIndex(queue, values.get(), queue.prefetch(values.get(), sizeof(int), filled)).wait();
  checkEach(values.read(), count, [](std::size_t i) { return 7 + i; });
}

TEST(hintThatCannotApplyIsOnlyAWarning) {
  checkContains(harness::runAlone("prefetchDeviceMemory").err, "WARN");
}
