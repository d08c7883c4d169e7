#include "core/streams/submit.hpp"

namespace urchin {

NativeRecording::~NativeRecording() {
  // The driver finishes a destroyed graph's launches.
  if (executable_) cu::dispose(device_, [&] { return CU_CALL(cuGraphExecDestroy, executable_); });
  if (graph_) cu::dispose(device_, [&] { return CU_CALL(cuGraphDestroy, graph_); });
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

Result<CUgraphExec> NativeRecording::executable() {
  if (!executable_) {
    CU_ENTER(device_);
    UR_TRY(CU_CALL(cuGraphInstantiateWithFlags, &executable_, graph_, 0));
  }
  return executable_;
}

Status NativeRecording::launchOn(CUstream stream) {
  if (isEmpty_) return {};
  UR_TRY_ASSIGN(CUgraphExec ready, executable());
  return CU_CALL(cuGraphLaunch, ready, stream);
}

Status NativeRecording::enqueue(Queue& queue, Submission& submission) {
  return queue.submit(submission, [&](Step& step) { return launchOn(step.native()); });
}

}  // namespace urchin
