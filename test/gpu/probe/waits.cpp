// Which calls wait for a kernel that runs in another stream.
#include <vector>

#include "probe.hpp"

namespace probe {

void callBesideAKernel() {
  Gpu gpu;
  const auto ask = [&](const std::string& name, const std::function<CUresult()>& call) {
    CUresult result = CUDA_SUCCESS;
    const bool waited = gpu.waitsForKernel([&] { result = call(); });
    if (result != CUDA_SUCCESS) return record("waits." + name, result);
    recordWhether("waits." + name, waited);
  };
#define ASK(function, ...) ask(#function, [&] { return DRIVER(function)(__VA_ARGS__); })
  constexpr size_t kSize = 4 * MiB;

  CUstream stream = nullptr;
  CUevent event = nullptr;
  ASK(cuStreamCreate, &stream, CU_STREAM_NON_BLOCKING);
  int streams = 2;
  while (streams < 300 && !gpu.waitsForKernel(Gpu::newStream)) ++streams;
  record("waits.streams_before_a_new_one_waits", streams < 300 ? std::to_string(streams) : "any");
  ASK(cuEventCreate, &event, 0);
  ASK(cuEventDestroy, event);

  CUdeviceptr address = 0;
  size_t free = 0, total = 0;
  ASK(cuMemGetInfo, &free, &total);
  ASK(cuMemAlloc, &address, kSize);
  ASK(cuMemsetD8Async, address, 0, kSize, stream);
  ASK(cuMemsetD2D32Async, address, 16, 0, 1, 1000, stream);
  ASK(cuMemcpyAsync, address, address + MiB, MiB, stream);
  ASK(cuMemFree, address);
  ASK(cuMemAllocManaged, &address, kSize, CU_MEM_ATTACH_GLOBAL);
  ASK(cuMemAdvise, address, kSize, CU_MEM_ADVISE_SET_READ_MOSTLY, 0);
  ASK(cuMemPrefetchAsync, address, kSize, 0, stream);
  ask("cuMemFree.managed", [&] { return DRIVER(cuMemFree)(address); });

  void* pinned = nullptr;
  std::vector<char> host(kSize);
  ASK(cuMemHostAlloc, &pinned, kSize, 0);
  ASK(cuMemFreeHost, pinned);
  ASK(cuMemHostRegister, host.data(), kSize, 0);
  ASK(cuMemHostUnregister, host.data());

  CUmemoryPool pool = nullptr;
  ask("cuMemPoolCreate", [&] { return pool = Gpu::newPool(), CUDA_SUCCESS; });
  ASK(cuMemAllocFromPoolAsync, &address, kSize, pool, stream);
  cuuint64_t all = UINT64_MAX;
  ASK(cuMemPoolSetAttribute, pool, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, &all);
  ASK(cuMemFreeAsync, address, stream);
  ASK(cuMemPoolTrimTo, pool, 0);
  must(DRIVER(cuMemAllocFromPoolAsync)(&address, kSize, pool, stream));
  ask("cuMemFree.pooled", [&] { return DRIVER(cuMemFree)(address); });
  ASK(cuMemPoolDestroy, pool);

  const CUmemAllocationProp physical = Gpu::physicalMemory();
  const CUmemAccessDesc access{physical.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  CUmemGenericAllocationHandle handle = 0;
  ASK(cuMemAddressReserve, &address, kSize, 0, 0, 0);
  ASK(cuMemCreate, &handle, kSize, &physical, 0);
  ASK(cuMemMap, address, kSize, 0, handle, 0);
  ASK(cuMemSetAccess, address, kSize, &access, 1);
  ASK(cuMemUnmap, address, kSize);
  ASK(cuMemRelease, handle);
  ASK(cuMemAddressFree, address, kSize);

  const CUDA_ARRAY3D_DESCRIPTOR shape{
      512, 512, 0, CU_AD_FORMAT_FLOAT, 4, CUDA_ARRAY3D_SURFACE_LDST};
  CUDA_RESOURCE_DESC resource{CU_RESOURCE_TYPE_ARRAY};
  CUsurfObject surface = 0;
  ASK(cuArray3DCreate, &resource.res.array.hArray, &shape);
  ASK(cuSurfObjectCreate, &surface, &resource);
  ASK(cuSurfObjectDestroy, surface);
  ASK(cuArrayDestroy, resource.res.array.hArray);

  CUmodule module = nullptr;
  CUfunction function = nullptr;
  ask("cuModuleLoadData", [&] { return module = Gpu::loadKernels(), CUDA_SUCCESS; });
  ASK(cuModuleGetFunction, &function, module, "idle");
  ask("cuLaunchKernel.first", [&] { return Gpu::launch(module, "idle", stream, 0); });
  ask("a_kernel_in_another_stream", [&] {
    must(Gpu::launch(module, "idle", stream, 0));
    return DRIVER(cuStreamSynchronize)(stream);
  });
  ask("a_new_modules_kernel_in_another_stream", [&] {
    must(Gpu::launch(Gpu::loadKernels(), "idle", stream, 0));
    return DRIVER(cuStreamSynchronize)(stream);
  });

  CUgraph graph = nullptr;
  CUgraphNode node = nullptr;
  CUgraphExec executable = nullptr;
  void* arguments[] = {&address};
  const CUDA_KERNEL_NODE_PARAMS kernel{function, 1, 1, 1, 1, 1, 1, 0, arguments};
  must(DRIVER(cuGraphCreate)(&graph, 0));
  ASK(cuGraphAddKernelNode, &node, graph, nullptr, 0, &kernel);
  ASK(cuGraphInstantiateWithFlags, &executable, graph, 0);
  ASK(cuGraphLaunch, executable, stream);
  ASK(cuGraphExecDestroy, executable);
  ASK(cuGraphDestroy, graph);
  ASK(cuModuleUnload, module);
  ASK(cuStreamDestroy, stream);
#undef ASK
}

}  // namespace probe
