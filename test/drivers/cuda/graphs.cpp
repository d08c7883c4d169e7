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
  /// For an allocation node.
  Ref<struct GraphMemory> memory;
  PageableCopy pageable;
};

/// An allocation node's memory, which has one address for as long as any copy of the node lives.
struct GraphMemory {
  ~GraphMemory() { the<AddressSpace>().allocations.erase(start); }

  uint64_t start = 0;
};

struct GraphObject : Object {
  static constexpr CUresult stale = CUDA_ERROR_INVALID_VALUE;
};

struct Graph : GraphObject {
  static constexpr const char* noun = "graph";
  static constexpr CudaStandInKind kind = CUDA_STAND_IN_GRAPHS;

  std::vector<Step> steps;
  std::vector<CUgraphNode> nodes;
  bool allocates = false;
  /// Another graph owns it.
  bool isMoved = false;
  std::vector<Ref<Graph>> movedChildren;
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

Ref<Graph> ownGraph(CUgraph handle) {
  auto graph = find<Graph>(handle);
  REFUSE_UNLESS(!graph->isMoved, NOT_SUPPORTED, CallerLoudly, "the graph was moved into another");
  return graph;
}

void destroyGraph(Graph& graph) {
  for (const Ref<Graph>& child : graph.movedChildren) destroyGraph(*child);
  for (CUgraphNode node : graph.nodes) destroy(*find<Node>(node));
  destroy(graph);
}

/// Headers before CUDA 12.9 lack the field `ownership`.
bool movesChild(const CUgraphNodeParams& parameters) { return parameters.reserved1[1] == 1; }

Step childStep(CUgraph parent, CUgraph child) {
  REQUIRE(child != parent, "a graph cannot hold itself");
  return {.child = std::make_shared<std::vector<Step>>(ownGraph(child)->steps)};
}

/// Returns a task that ends after all the steps.
Ref<Task> submitSteps(const std::vector<Step>& steps, const Ref<Task>& start) {
  Tasks tasks;
  for (const Step& step : steps) {
    Tasks after{start};
    for (size_t index : step.after) after.push_back(tasks[index]);
    const Work work = step.pageable.readAhead ? step.pageable.readAhead() : step.work;
    auto task = submit({step.context ? step.context : start->context, work}, after);
    if (step.pageable.blocks) await({task});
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
  return enter<Entry::Destroying>(__func__, [&] { destroyGraph(*ownGraph(handle)); });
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
    addNode(out, graph, dependencies, count,
            {.context = context, .work = work, .pageable = pageablePart(*context, *copy)});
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
    REFUSE_UNLESS(!find<Graph>(child)->allocates, NOT_SUPPORTED, Nobody,
                  "a graph with allocation nodes cannot be copied");
    addNode(out, graph, dependencies, count, childStep(graph, child));
  });
}

/// Only for a child graph that is moved, which CUDA 12.9 brought.
CUresult cuGraphAddNode(CUgraphNode* out, CUgraph graph, const CUgraphNode* dependencies,
                        size_t count, CUgraphNodeParams* parameters) {
  return enter(__func__, [&] {
    REFUSE_UNLESS(at(parameters).type == CU_GRAPH_NODE_TYPE_GRAPH && movesChild(*parameters),
                  NOT_SUPPORTED, CallerLoudly, "the stand-in has no other use of this function");
    REFUSE_UNLESS(the<Settings>().version >= 12090, INVALID_VALUE, Nobody,
                  "a reserved field is set");
    addNode(out, graph, dependencies, count, childStep(graph, parameters->graph.graph));
    auto parent = find<Graph>(graph), child = find<Graph>(parameters->graph.graph);
    child->isMoved = true;
    parent->allocates |= child->allocates;
    parent->movedChildren.push_back(child);
  });
}

CUresult cuGraphAddMemAllocNode(CUgraphNode* out, CUgraph graph, const CUgraphNode* dependencies,
                                size_t count, CUDA_MEM_ALLOC_NODE_PARAMS* block) {
  return enter(__func__, [&] {
    checkedDevice(at(block).poolProps.location);
    auto memory = std::make_shared<GraphMemory>();
    memory->start =
        the<AddressSpace>().allocate(Allocation::Kind::Global, current(), block->bytesize)->start;
    ownGraph(graph)->allocates = true;
    addNode(out, graph, dependencies, count, {.memory = memory});
    block->dptr = memory->start;
  });
}

CUresult cuGraphAddMemFreeNode(CUgraphNode* out, CUgraph graph, const CUgraphNode* dependencies,
                               size_t count, CUdeviceptr address) {
  return enter(__func__, [&] {
    const auto madeIt = [&](const Step& step) {
      return step.memory && step.memory->start == address;
    };
    REQUIRE(std::ranges::any_of(ownGraph(graph)->steps, madeIt),
            "the graph has no such allocation");
    addNode(out, graph, dependencies, count, {});
  });
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec* out, CUgraph handle, unsigned long long flags) {
  return enter(__func__, [&] {
    auto graph = ownGraph(handle);
    const auto isItsCopy = [&](const auto& entry) {
      const auto* exec = dynamic_cast<const Exec*>(entry.second.get());
      return exec && exec->graph == graph->handle;
    };
    REFUSE_UNLESS(!graph->allocates || std::ranges::none_of(the<Handles>().live, isItsCopy),
                  NOT_SUPPORTED, Caller,
                  "a graph with allocation nodes has one executable at a time");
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
    // The memory of allocation nodes outlasts a launch of a destroyed graph.
    exec->latestLaunch = stream->enqueue({.atEnd = [exec](Task&) {}},
                                         {submitSteps(std::vector(exec->steps), start)});
  });
}
