// The owner of a CUDA graph and its executable form.
#pragma once

#include <memory>

#include "core/queue/commands.hpp"
#include "cuda/driver.hpp"

namespace urchin {

/// A CUDA graph. It is either filled by the application in a native command, or by the adapter with
/// a command buffer's commands.
class NativeRecording {
 public:
  explicit NativeRecording(Device& device) : device_(device) {}
  NativeRecording(const NativeRecording&) = delete;
  ~NativeRecording();

  static Result<std::shared_ptr<NativeRecording>> open(Context& context, Device& device);

  CUgraph graph() const { return graph_; }
  ur_native_handle_t handle() const { return reinterpret_cast<ur_native_handle_t>(graph_); }
  Status close();
  bool isEmpty() const { return isEmpty_; }
  bool isMoved() const { return parent_ != nullptr; }

  /// Makes the graph a child node of `parent`, which owns it from then on. This is the only way to
  /// nest a graph that has allocation nodes.
  Status moveInto(std::shared_ptr<NativeRecording> parent, std::span<const CUgraphNode> after,
                  CUgraphNode& node);

  /// Instantiates the graph on first use, since most recordings only become a child of another
  /// graph.
  Result<CUgraphExec> executable();
  Status launchOn(Stream& stream);
  Status enqueue(Queue& queue, Submission& submission);

 private:
  Device& device_;
  CUgraph graph_ = nullptr;
  CUgraphExec executable_ = nullptr;
  bool isEmpty_ = false;
  /// The graph that this graph was moved into. It is kept alive because it owns `graph_`.
  std::shared_ptr<NativeRecording> parent_;
};

}  // namespace urchin
