// Experiments on the device, on work in streams and graphs, and on the process's end.
#include <cstdlib>
#include <numeric>
#include <thread>

#include "probe.hpp"

namespace probe {
namespace {

/// A graph that allocates, as cuBLAS's does for its workspace.
CUgraph graphThatAllocates(bool frees) {
  CUgraph graph = nullptr;
  must(DRIVER(cuGraphCreate)(&graph, 0));
  CUDA_MEM_ALLOC_NODE_PARAMS block{};
  block.poolProps.allocType = CU_MEM_ALLOCATION_TYPE_PINNED;
  block.poolProps.location = Gpu::physicalMemory().location;
  block.bytesize = MiB;
  CUgraphNode first = nullptr, last = nullptr;
  must(DRIVER(cuGraphAddMemAllocNode)(&first, graph, nullptr, 0, &block));
  if (frees) must(DRIVER(cuGraphAddMemFreeNode)(&last, graph, &first, 1, block.dptr));
  return graph;
}

CUresult moveInto(CUgraph parent, CUgraph child) {
  CUgraphNodeParams parameters{CU_GRAPH_NODE_TYPE_GRAPH};
  parameters.graph.graph = child;
  // CU_GRAPH_CHILD_GRAPH_OWNERSHIP_MOVE, in a field that headers before CUDA 12.9 lack.
  parameters.reserved1[1] = 1;
  CUgraphNode node = nullptr;
  return DRIVER(cuGraphAddNode)(&node, parent, nullptr, 0, &parameters);
}

}  // namespace

void describeDevice() {
  must(DRIVER(cuInit)(0));
  char name[256];
  int version = 0;
  must(DRIVER(cuDeviceGetName)(name, sizeof name, 0));
  must(DRIVER(cuDriverGetVersion)(&version));
  record("device.name", name);
  record("device.cuda_version", version);
  constexpr int kBeyondAnyRelease = 256;
  for (int which = 1; which < kBeyondAnyRelease; ++which) {
    int value = 0;
    if (DRIVER(cuDeviceGetAttribute)(&value, static_cast<CUdevice_attribute>(which), 0) ==
        CUDA_SUCCESS)
      record("attribute." + std::to_string(which), value);
  }
}

void nestGraphs() {
  const Gpu gpu;
  CUgraph parent = nullptr, child = graphThatAllocates(true);
  CUgraphNode node = nullptr;
  CUgraphExec executable = nullptr, second = nullptr;
  must(DRIVER(cuGraphCreate)(&parent, 0));
  record("graph.copy_a_child_that_allocates",
         DRIVER(cuGraphAddChildGraphNode)(&node, parent, nullptr, 0, child));
  const CUresult moved = moveInto(parent, child);
  record("graph.move_it", moved);
  if (moved == CUDA_SUCCESS) {
    record("graph.instantiate_it_alone", DRIVER(cuGraphInstantiateWithFlags)(&second, child, 0));
    record("graph.instantiate_its_parent",
           DRIVER(cuGraphInstantiateWithFlags)(&executable, parent, 0));
    record("graph.instantiate_that_again", DRIVER(cuGraphInstantiateWithFlags)(&second, parent, 0));
    must(DRIVER(cuGraphLaunch)(executable, gpu.stream));
    record("graph.launch_that_twice", DRIVER(cuGraphLaunch)(executable, gpu.stream));
    must(DRIVER(cuStreamSynchronize)(gpu.stream));
  }
  must(DRIVER(cuGraphInstantiateWithFlags)(&executable, graphThatAllocates(false), 0));
  must(DRIVER(cuGraphLaunch)(executable, gpu.stream));
  record("graph.launch_twice_with_no_free", DRIVER(cuGraphLaunch)(executable, gpu.stream));
}

void runHostFunctions() {
  const Gpu gpu;
  static std::atomic<bool> hasRun, wasSeen;
  const auto mark = [](void*) { hasRun = true; };
  const auto watch = [](void*) {
    for (int i = 0; i < 400 && !hasRun; ++i)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    wasSeen = hasRun.load();
  };
  must(DRIVER(cuLaunchHostFunc)(gpu.stream, watch, nullptr));
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  must(DRIVER(cuLaunchHostFunc)(Gpu::newStream(), mark, nullptr));
  must(DRIVER(cuCtxSynchronize)());
  recordWhether("host.functions_overlap", wasSeen);

  const auto askBesideOne = [&](const std::string& name, const std::function<void()>& call) {
    hasRun = false;
    must(DRIVER(cuLaunchHostFunc)(gpu.stream, watch, nullptr));
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    call();
    hasRun = true;
    must(DRIVER(cuCtxSynchronize)());
    recordWhether("host.function_holds_up." + name, !wasSeen);
  };
  void* pinned = nullptr;
  CUstream other = nullptr;
  const CUdeviceptr device = Gpu::allocate(sizeof pinned);
  askBesideOne("cuMemHostAlloc", [&] { must(DRIVER(cuMemHostAlloc)(&pinned, 4 * MiB, 0)); });
  askBesideOne("cuStreamCreate", [&] { other = Gpu::newStream(); });
  askBesideOne("a_download_in_another_stream", [&] {
    must(DRIVER(cuMemcpyAsync)(addressOf(&pinned), device, sizeof pinned, other));
  });

  hasRun = false;
  must(Gpu::launch(gpu.module, "store", gpu.stream, 0));
  DRIVER(cuLaunchHostFunc)(gpu.stream, mark, nullptr);
  record("host.fault", DRIVER(cuStreamSynchronize)(gpu.stream));
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  recordWhether("host.function_runs_after_a_fault", hasRun);
}

void launchOtherShapes() {
  const Gpu gpu;
  CUfunction function = nullptr;
  must(DRIVER(cuModuleGetFunction)(&function, gpu.module, "exact"));
  int most = 0;
  must(DRIVER(cuFuncGetAttribute)(&most, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function));
  record("launch.most_threads_if_8x2_is_required", most);
  CUdeviceptr unused = 0;
  void* arguments[] = {&unused};
  const auto launch = [&](const std::string& name, unsigned x, unsigned y, unsigned z) {
    record("launch." + name,
           DRIVER(cuLaunchKernel)(function, 1, 1, 1, x, y, z, 0, gpu.stream, arguments, nullptr));
  };
  launch("8x2", 8, 2, 1);
  launch("2x8", 2, 8, 1);
  launch("4x2", 4, 2, 1);
  launch("8x2x2", 8, 2, 2);
  must(DRIVER(cuStreamSynchronize)(gpu.stream));
}

void readBeyondASurface() {
  const Gpu gpu;
  const CUDA_ARRAY3D_DESCRIPTOR shape{
      4, 2, 0, CU_AD_FORMAT_UNSIGNED_INT32, 4, CUDA_ARRAY3D_SURFACE_LDST};
  CUDA_RESOURCE_DESC resource{CU_RESOURCE_TYPE_ARRAY};
  must(DRIVER(cuArray3DCreate)(&resource.res.array.hArray, &shape));
  unsigned words[32];
  std::iota(std::begin(words), std::end(words), 1);
  const CUDA_MEMCPY3D copy{.srcMemoryType = CU_MEMORYTYPE_HOST,
                           .srcHost = words,
                           .srcPitch = 64,
                           .srcHeight = 2,
                           .dstMemoryType = CU_MEMORYTYPE_ARRAY,
                           .dstArray = resource.res.array.hArray,
                           .WidthInBytes = 64,
                           .Height = 2,
                           .Depth = 1};
  must(DRIVER(cuMemcpy3DAsync)(&copy, gpu.stream));
  struct Read {
    CUsurfObject surface;
    int byte, row;
    unsigned pixel[4];
  }* read = nullptr;
  must(DRIVER(cuMemHostAlloc)(reinterpret_cast<void**>(&read), sizeof *read,
                              CU_MEMHOSTALLOC_DEVICEMAP));
  must(DRIVER(cuSurfObjectCreate)(&read->surface, &resource));
  for (const auto& [column, row] : {std::pair{3, 1}, {4, 0}, {5, 0}, {-1, 0}, {1, 2}, {1, -1}}) {
    read->byte = 16 * column;
    read->row = row;
    must(Gpu::launch(gpu.module, "clamp", gpu.stream, addressOf(read)));
    must(DRIVER(cuStreamSynchronize)(gpu.stream));
    std::string pixel;
    for (const unsigned word : read->pixel)
      pixel += (pixel.empty() ? "" : " ") + std::to_string(word);
    record("surface.clamped_read_of_4x2_at." + std::to_string(column) + "," + std::to_string(row),
           pixel);
  }
}

void callDuringExit() {
  static CUstream stream = nullptr;
  std::atexit([] {
    CUcontext context = nullptr;
    record("exit.older_handler.cuCtxGetCurrent", DRIVER(cuCtxGetCurrent)(&context));
    record("exit.older_handler.cuStreamSynchronize", DRIVER(cuStreamSynchronize)(stream));
  });
  must(DRIVER(cuInit)(0));
  std::atexit([] { record("exit.handler_after_cuInit", DRIVER(cuStreamSynchronize)(stream)); });
  stream = Gpu().stream;
  std::atexit([] { record("exit.handler_after_first_use", DRIVER(cuStreamSynchronize)(stream)); });
}

}  // namespace probe
