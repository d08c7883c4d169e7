#include "core/streams/submit.hpp"

namespace urchin {

NativeRecording::~NativeRecording() {
  // No wait is needed: the driver completes the launches of a destroyed graph.
  if (executable_)
    cu::runCleanup(device_, [&] { return CU_CALL(cuGraphExecDestroy, executable_); });
  if (graph_ && !isMoved())
    cu::runCleanup(device_, [&] { return CU_CALL(cuGraphDestroy, graph_); });
}

Result<std::shared_ptr<NativeRecording>> NativeRecording::open(Context&, Device& device) {
  CU_ENTER(device);
  auto recording = std::make_shared<NativeRecording>(device);
  UR_TRY(CU_CALL(cuGraphCreate, &recording->graph_, 0));
  return recording;
}

Status NativeRecording::close() {
  CU_ENTER(device_);
  size_t count = 0;
  UR_TRY(CU_CALL(cuGraphGetNodes, graph_, nullptr, &count));
  isEmpty_ = count == 0;
  return {};
}

Status NativeRecording::moveInto(std::shared_ptr<NativeRecording> parent,
                                 std::span<const CUgraphNode> after, CUgraphNode& node) {
  CUgraphNodeParams parameters{CU_GRAPH_NODE_TYPE_GRAPH};
  parameters.graph.graph = graph_;
  // This sets CU_GRAPH_CHILD_GRAPH_OWNERSHIP_MOVE, in a field that headers before CUDA 12.9 lack.
  parameters.reserved1[1] = 1;
  UR_TRY(CU_CALL(cuGraphAddNode, &node, parent->graph(), after.data(), after.size(), &parameters));
  parent_ = std::move(parent);
  return {};
}

Result<CUgraphExec> NativeRecording::executable() {
  if (isMoved()) {
    return fail(UR_RESULT_ERROR_INVALID_OPERATION,
                "a native command that allocates runs only in its command buffer's graph, on {}",
                device_.name());
  }
  if (!executable_) {
    CU_ENTER(device_);
    UR_TRY(CU_CALL(cuGraphInstantiateWithFlags, &executable_, graph_, 0));
  }
  return executable_;
}

Status NativeRecording::launchOn(Stream& stream) {
  if (isEmpty_) return {};
  UR_TRY_ASSIGN(CUgraphExec ready, executable());
  UR_TRY(CU_CALL(cuGraphLaunch, ready, stream.native()));
  stream.launches().add(cu::LaunchLog::kGraph);
  return {};
}

Status NativeRecording::enqueue(Queue& queue, Submission& submission) {
  return queue.submit(submission,
                      [&](CommandEncoder& encoder) { return launchOn(encoder.stream()); });
}

}  // namespace urchin
