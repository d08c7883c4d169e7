// Graphs and their executable copies.
#include <algorithm>

#include "modules.hpp"
#include "streams.hpp"
#include "transfers.hpp"

namespace stand_in {
namespace {

struct Step {
  /// Null for empty and child nodes.
  Ref<Context> context;
  Work work;
  bool isKernel = false;
  Ref<const std::vector<Step>> child;
  /// Indices of earlier steps.
  std::vector<size_t> after;
};

struct GraphObject : Object {
  static constexpr CUresult stale = CUDA_ERROR_INVALID_VALUE;
};

struct Graph : GraphObject {
  static constexpr const char* noun = "graph";
  static constexpr CudaStandInKind kind = CUDA_STAND_IN_GRAPHS;

  std::vector<Step> steps;
  std::vector<CUgraphNode> nodes;
};

struct Node : GraphObject {
  static constexpr const char* noun = "graph node";

  uint64_t graph = 0;
  size_t index = 0;
};

struct Exec : GraphObject {
  static constexpr const char* noun = "executable graph";
  static constexpr CudaStandInKind kind = CUDA_STAND_IN_EXECS;

  uint64_t graph = 0;
  std::vector<Step> steps;
  Ref<Task> latestLaunch;
};

void addNode(CUgraphNode* out, CUgraph handle, const CUgraphNode* dependencies, size_t count,
             Step step) {
  auto graph = find<Graph>(handle);
  REQUIRE(out && (dependencies || !count), "the result or the dependencies are null");
  std::set<size_t> after;
  for (CUgraphNode dependency : std::span(dependencies, count)) {
    auto node = find<Node>(dependency);
    REQUIRE(node->graph == graph->handle, "a dependency belongs to another graph");
    REQUIRE(after.insert(node->index).second, "a dependency is listed twice");
  }
  step.after.assign(after.begin(), after.end());
  auto node = create<Node>();
  node->graph = graph->handle;
  node->index = graph->steps.size();
  graph->steps.push_back(std::move(step));
  give(*out, *node);
  graph->nodes.push_back(*out);
}

Step kernelStep(const CUDA_KERNEL_NODE_PARAMS& node) {
  auto function = find<Function>(node.func);
  ptx::Shape shape{{node.gridDimX, node.gridDimY, node.gridDimZ},
                   {node.blockDimX, node.blockDimY, node.blockDimZ},
                   noCluster,
                   node.sharedMemBytes};
  return {function->context, kernelWork(*function, shape, node.kernelParams, node.extra), true};
}

/// Returns a task that ends after all the steps.
Ref<Task> submitSteps(const std::vector<Step>& steps, const Ref<Task>& start) {
  Tasks tasks;
  for (const Step& step : steps) {
    Tasks after{start};
    for (size_t index : step.after) after.push_back(tasks[index]);
    auto task = submit({step.context ? step.context : start->context, step.work}, after);
    tasks.push_back(step.child ? submitSteps(*step.child, task) : task);
  }
  tasks.push_back(start);
  return submit({start->context}, tasks);
}

}  // namespace
}  // namespace stand_in

using namespace stand_in;

CUresult cuGraphCreate(CUgraph* out, unsigned flags) {
  return enter(__func__, [&] {
    REQUIRE(out && !flags, "a null result, or flags other than 0");
    give(*out, *create<Graph>());
  });
}

CUresult cuGraphDestroy(CUgraph handle) {
  return enter<Entry::Destroying>(__func__, [&] {
    auto graph = find<Graph>(handle);
    for (CUgraphNode node : graph->nodes) destroy(*find<Node>(node));
    destroy(*graph);
  });
}

CUresult cuGraphGetNodes(CUgraph handle, CUgraphNode* out, size_t* count) {
  return enter(__func__, [&] {
    auto graph = find<Graph>(handle);
    size_t size = graph->nodes.size();
    if (out) {
      std::fill_n(out, at(count), nullptr);
      size = std::min(size, *count);
      std::copy_n(graph->nodes.begin(), size, out);
    }
    at(count) = size;
  });
}

CUresult cuGraphAddEmptyNode(CUgraphNode* out, CUgraph graph, const CUgraphNode* dependencies,
                             size_t count) {
  return enter(__func__, [&] { addNode(out, graph, dependencies, count, {}); });
}

CUresult cuGraphAddKernelNode(CUgraphNode* out, CUgraph graph, const CUgraphNode* dependencies,
                              size_t count, const CUDA_KERNEL_NODE_PARAMS* kernel) {
  return enter(__func__, [&] { addNode(out, graph, dependencies, count, kernelStep(at(kernel))); });
}

CUresult cuGraphAddMemcpyNode(CUgraphNode* out, CUgraph graph, const CUgraphNode* dependencies,
                              size_t count, const CUDA_MEMCPY3D* copy, CUcontext handle) {
  return enter(__func__, [&] {
    auto context = handle ? activeContext(handle) : current();
    auto isUnifiedManaged = [](CUmemorytype type, CUdeviceptr address) {
      auto memory = type == CU_MEMORYTYPE_UNIFIED ? the<AddressSpace>().holding(address) : nullptr;
      return memory && memory->kind == Allocation::Kind::Managed;
    };
    Work work = copyWork(*context, at(copy));
    REQUIRE(the<Settings>().concurrentManaged ||
                !(isUnifiedManaged(copy->srcMemoryType, copy->srcDevice) ||
                  isUnifiedManaged(copy->dstMemoryType, copy->dstDevice)),
            "without concurrent access, managed memory cannot have the unified type");
    addNode(out, graph, dependencies, count, {context, work});
  });
}

CUresult cuGraphAddMemsetNode(CUgraphNode* out, CUgraph graph, const CUgraphNode* dependencies,
                              size_t count, const CUDA_MEMSET_NODE_PARAMS* fill, CUcontext handle) {
  return enter(__func__, [&] {
    auto context = handle ? activeContext(handle) : current();
    addNode(out, graph, dependencies, count, {context, fillWork(at(fill))});
  });
}

CUresult cuGraphAddChildGraphNode(CUgraphNode* out, CUgraph graph, const CUgraphNode* dependencies,
                                  size_t count, CUgraph child) {
  return enter(__func__, [&] {
    REQUIRE(child != graph, "a graph cannot hold itself");
    auto steps = std::make_shared<std::vector<Step>>(find<Graph>(child)->steps);
    addNode(out, graph, dependencies, count, {.child = steps});
  });
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec* out, CUgraph handle, unsigned long long flags) {
  return enter(__func__, [&] {
    auto graph = find<Graph>(handle);
    REQUIRE(out && flags < 16 && !(flags & CUDA_GRAPH_INSTANTIATE_FLAG_UPLOAD),
            "a null result or bad flags %#llx", flags);
    auto exec = create<Exec>(current());
    exec->graph = graph->handle;
    exec->steps = graph->steps;
    give(*out, *exec);
  });
}

CUresult cuGraphExecDestroy(CUgraphExec exec) {
  return enter<Entry::Destroying>(__func__, [&] { destroy(*find<Exec>(exec)); });
}

CUresult cuGraphExecKernelNodeSetParams(CUgraphExec execHandle, CUgraphNode nodeHandle,
                                        const CUDA_KERNEL_NODE_PARAMS* kernel) {
  return enter(__func__, [&] {
    auto exec = find<Exec>(execHandle);
    auto node = find<Node>(nodeHandle);
    REQUIRE(node->graph == exec->graph && node->index < exec->steps.size(),
            "the node was not in the graph when it was instantiated");
    Step& step = exec->steps[node->index];
    REQUIRE(step.isKernel, "the node is no kernel node");
    Step updated = kernelStep(at(kernel));
    REFUSE_UNLESS(updated.context == step.context, INVALID_VALUE, CallerLoudly,
                  "the new function belongs to another context");
    step.work = std::move(updated.work);
  });
}

CUresult cuGraphLaunch(CUgraphExec execHandle, CUstream streamHandle) {
  return enter(__func__, [&] {
    auto exec = find<Exec>(execHandle);
    auto stream = streamForWork(streamHandle);
    auto start = stream->enqueue({}, {exec->latestLaunch});
    exec->latestLaunch = stream->enqueue({}, {submitSteps(exec->steps, start)});
  });
}
