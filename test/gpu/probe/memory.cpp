// Experiments on allocation and copying.
#include <algorithm>
#include <bit>
#include <cstring>
#include <thread>
#include <vector>

#include "probe.hpp"

namespace probe {
namespace {

template <class T>
T attributeOf(const void* pointer, CUpointer_attribute which) {
  T value{};
  void* place = &value;
  must(DRIVER(cuPointerGetAttributes)(1, &which, &place, addressOf(pointer)));
  return value;
}

CUresult copyAndWait(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
  const CUresult result = DRIVER(cuMemcpyAsync)(to, from, bytes, stream);
  return result != CUDA_SUCCESS ? result : DRIVER(cuStreamSynchronize)(stream);
}

}  // namespace

void mapPartOfAHandle() {
  const Gpu gpu;
  const CUmemAllocationProp properties = Gpu::physicalMemory();
  size_t unit = 0;
  must(DRIVER(cuMemGetAllocationGranularity)(&unit, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM));
  record("map.granularity", static_cast<long long>(unit));
  CUmemGenericAllocationHandle handle = 0;
  must(DRIVER(cuMemCreate)(&handle, 2 * unit, &properties, 0));
  const auto map = [&](const char* name, size_t size, size_t offset) {
    CUdeviceptr start = 0;
    must(DRIVER(cuMemAddressReserve)(&start, 4 * unit, 0, 0, 0));
    record(name, DRIVER(cuMemMap)(start, size, offset, handle, 0));
    return start;
  };
  map("map.first_half", unit, 0);
  map("map.second_half", unit, unit);
  map("map.more_than_all", 3 * unit, 0);
  const CUdeviceptr start = map("map.all", 2 * unit, 0);
  const CUmemAccessDesc access{properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  record("map.access_to_half", DRIVER(cuMemSetAccess)(start, unit, &access, 1));
  record("map.unmap_half", DRIVER(cuMemUnmap)(start, unit));
}

void growAndTrimAPool() {
  const Gpu gpu;
  CUmemoryPool pool = Gpu::newPool();
  const auto note = [&](const std::string& step) {
    cuuint64_t bytes = 0;
    must(DRIVER(cuMemPoolGetAttribute)(pool, CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT, &bytes));
    record("pool.reserved_mib." + step, static_cast<long long>(bytes / MiB));
  };
  const auto take = [&](size_t size) {
    CUdeviceptr block = 0;
    must(DRIVER(cuMemAllocFromPoolAsync)(&block, size, pool, gpu.stream));
    return block;
  };
  const auto giveBack = [&](CUdeviceptr block) {
    must(DRIVER(cuMemFreeAsync)(block, gpu.stream));
    must(DRIVER(cuStreamSynchronize)(gpu.stream));
  };
  const auto keep = [&](cuuint64_t bytes) {
    must(DRIVER(cuMemPoolSetAttribute)(pool, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, &bytes));
  };
  note("new");
  const CUdeviceptr small = take(1);
  note("with_1_byte");
  const CUdeviceptr large = take(100 * MiB);
  note("with_100_mib_more");
  giveBack(large);
  note("after_freeing_those");
  giveBack(small);
  note("after_freeing_all");
  keep(UINT64_MAX);
  giveBack(take(100 * MiB));
  note("keeping_100_mib");
  for (const size_t mib : {70, 1, 0}) {
    must(DRIVER(cuMemPoolTrimTo)(pool, mib * MiB));
    note("trimmed_to_" + std::to_string(mib));
  }
  keep(40 * MiB);
  giveBack(take(100 * MiB));
  note("with_a_threshold_of_40");
}

void copyPageableMemory() {
  Gpu gpu;
  constexpr size_t kLargest = 64 * MiB;
  const CUdeviceptr device = Gpu::allocate(kLargest);
  std::vector<char> host(kLargest), other(kLargest);
  const auto copyWaits = [&](CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
    return gpu.waitsForKernel([&] { must(DRIVER(cuMemcpyAsync)(to, from, bytes, stream)); });
  };
  size_t size = KiB;
  while (size <= kLargest && !copyWaits(device, addressOf(host.data()), size, gpu.stream))
    size *= 2;
  record("pageable.least_upload_that_waits_kib",
         size > kLargest ? "none" : std::to_string(size / KiB));
  recordWhether("pageable.upload_in_another_stream_waits",
                copyWaits(device, addressOf(host.data()), kLargest, Gpu::newStream()));
  recordWhether("pageable.download_waits",
                copyWaits(addressOf(host.data()), device, 4, gpu.stream));
  recordWhether("pageable.host_copy_waits",
                copyWaits(addressOf(other.data()), addressOf(host.data()), 4, gpu.stream));
  recordWhether("pageable.copy_to_pinned_waits",
                copyWaits(addressOf(gpu.flag) + 2, addressOf(host.data()), 1, gpu.stream));

  const auto produce = [](void* first) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    *static_cast<char*>(first) = 42;
  };
  for (const size_t bytes : {KiB, MiB}) {
    host[0] = 0;
    must(DRIVER(cuLaunchHostFunc)(gpu.stream, produce, host.data()));
    must(copyAndWait(device, addressOf(host.data()), bytes, gpu.stream));
    must(copyAndWait(addressOf(other.data()), device, 1, gpu.stream));
    recordWhether("pageable.upload_follows_a_host_function." + std::to_string(bytes),
                  other[0] == 42);
  }

  const auto graphOfCopy = [&](CUdeviceptr to, CUdeviceptr from) {
    const CUDA_MEMCPY3D copy{.srcMemoryType = CU_MEMORYTYPE_UNIFIED,
                             .srcDevice = from,
                             .srcPitch = KiB,
                             .srcHeight = 1,
                             .dstMemoryType = CU_MEMORYTYPE_UNIFIED,
                             .dstDevice = to,
                             .dstPitch = KiB,
                             .dstHeight = 1,
                             .WidthInBytes = KiB,
                             .Height = 1,
                             .Depth = 1};
    CUgraph graph = nullptr;
    CUgraphNode node = nullptr;
    CUgraphExec executable = nullptr;
    must(DRIVER(cuGraphCreate)(&graph, 0));
    must(DRIVER(cuGraphAddMemcpyNode)(&node, graph, nullptr, 0, &copy, gpu.context));
    must(DRIVER(cuGraphInstantiateWithFlags)(&executable, graph, 0));
    return executable;
  };
  CUgraphExec upload = graphOfCopy(device, addressOf(host.data()));
  CUgraphExec download = graphOfCopy(addressOf(other.data()), device);
  host[0] = other[0] = 0;
  must(DRIVER(cuLaunchHostFunc)(gpu.stream, produce, host.data()));
  must(DRIVER(cuGraphLaunch)(upload, gpu.stream));
  recordWhether("pageable.graphs_download_waits",
                gpu.waitsForKernel([&] { must(DRIVER(cuGraphLaunch)(download, gpu.stream)); }));
  recordWhether("pageable.graphs_upload_follows_a_host_function", other[0] == 42);
}

void copyPartlyPinnedMemory() {
  const Gpu gpu;
  const CUdeviceptr device = Gpu::allocate(4 * MiB);
  auto* host = static_cast<char*>(std::aligned_alloc(4 * KiB, 4 * MiB));
  std::memset(host, 1, 4 * MiB);
  // An odd start and size show whether the driver counts in pages.
  char* pinned = host + MiB + 16;
  const size_t size = MiB - 32;
  must(DRIVER(cuMemHostRegister)(pinned, size, CU_MEMHOSTREGISTER_PORTABLE));
  const auto copy = [&](const std::string& name, char* start, size_t bytes) {
    record("pinned.upload." + name, copyAndWait(device, addressOf(start), bytes, gpu.stream));
    record("pinned.download." + name, copyAndWait(addressOf(start), device, bytes, gpu.stream));
  };
  copy("exactly", pinned, size);
  copy("1_byte_past_the_end", pinned, size + 1);
  copy("far_past_the_end", pinned, 2 * MiB);
  copy("from_1_byte_before", pinned - 1, 2 * MiB);
  copy("from_far_before", host, MiB + MiB / 2);
  copy("around", host, 4 * MiB);
  copy("from_the_end", pinned + size, MiB);
  record("pinned.type", attributeOf<unsigned>(pinned, CU_POINTER_ATTRIBUTE_MEMORY_TYPE));
  recordWhether("pinned.range_is_exact",
                attributeOf<char*>(pinned, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR) == pinned &&
                    attributeOf<size_t>(pinned, CU_POINTER_ATTRIBUTE_RANGE_SIZE) == size);
  record("pinned.neighbour_in_the_same_page",
         DRIVER(cuMemHostRegister)(pinned + size, MiB, CU_MEMHOSTREGISTER_PORTABLE));
  copy("over_two_ranges", pinned, size + MiB);
}

void alignAllocations() {
  const Gpu gpu;
  const auto least = [](const std::string& name, const std::function<CUdeviceptr(size_t)>& make) {
    for (const size_t size : {size_t{1}, 64 * KiB + 1, 2 * MiB + 1}) {
      CUdeviceptr all = 0;
      for (int i = 0; i < 8; ++i) all |= make(size);
      record("alignment." + name + "." + std::to_string(size), 1LL << std::countr_zero(all));
    }
  };
  least("device", Gpu::allocate);
  least("managed", [](size_t size) {
    CUdeviceptr address = 0;
    must(DRIVER(cuMemAllocManaged)(&address, size, CU_MEM_ATTACH_GLOBAL));
    return address;
  });
  least("pinned", [](size_t size) {
    void* memory = nullptr;
    must(DRIVER(cuMemHostAlloc)(&memory, size, 0));
    return addressOf(memory);
  });
}

void useSystemMemory() {
  Gpu gpu;
  std::vector<unsigned> host(MiB);
  record("system.type", attributeOf<unsigned>(host.data(), CU_POINTER_ATTRIBUTE_MEMORY_TYPE));
  const bool isReachable = Gpu::attribute(CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS);
  recordWhether("system.is_reachable", isReachable);
  record("system.prefetch", DRIVER(cuMemPrefetchAsync)(addressOf(host.data()), MiB, 0, gpu.stream));
  record("system.advice",
         DRIVER(cuMemAdvise)(addressOf(host.data()), MiB, CU_MEM_ADVISE_SET_READ_MOSTLY, 0));
  record("system.memset", DRIVER(cuMemsetD8Async)(addressOf(host.data()), 1, 4, gpu.stream));
  if (!isReachable) return;
  must(Gpu::launch(gpu.module, "store", gpu.stream, addressOf(host.data())));
  record("system.kernel", DRIVER(cuStreamSynchronize)(gpu.stream));
  recordWhether("system.kernel_wrote", host[0] == 7);

  const CUdeviceptr device = Gpu::allocate(MiB);
  for (const size_t bytes : {KiB, MiB}) {
    host[0] = 0;
    gpu.waitsForKernel([&] {
      must(Gpu::launch(gpu.module, "store", gpu.stream, addressOf(host.data())));
      must(DRIVER(cuMemcpyAsync)(device, addressOf(host.data()), bytes, gpu.stream));
    });
    must(copyAndWait(addressOf(&host[1]), device, sizeof host[1], gpu.stream));
    recordWhether("system.upload_follows_a_kernel." + std::to_string(bytes), host[1] == 7);
  }
}

}  // namespace probe
