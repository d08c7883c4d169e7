#pragma once

#include <memory>

#include "core/queue/commands.hpp"
#include "cuda/driver.hpp"

namespace urchin {

/// A CUDA graph: the one that an application fills in a native command, or a whole command
/// buffer's.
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

  /// Makes the graph a node of another, which owns it from then on. Only so can a graph with
  /// allocation nodes be nested.
  Status moveInto(std::shared_ptr<NativeRecording> parent, std::span<const CUgraphNode> after,
                  CUgraphNode& node);

  /// Made on first use, since most recordings only become a part of another graph.
  Result<CUgraphExec> executable();
  Status launchOn(Stream& stream);
  Status enqueue(Queue& queue, Submission& submission);

 private:
  Device& device_;
  CUgraph graph_ = nullptr;
  CUgraphExec executable_ = nullptr;
  bool isEmpty_ = false;
  /// The graph that this one was moved into, and that would destroy it.
  std::shared_ptr<NativeRecording> parent_;
};

}  // namespace urchin
