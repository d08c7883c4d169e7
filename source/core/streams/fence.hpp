// The `Fence` of adapters that use streams.
#pragma once

#include <vector>

#include "core/streams/parts.hpp"

namespace urchin {

/// A point in a queue, made of one mark in each stream that had work.
class Fence {
 public:
  Fence() = default;
  /// The fence is also done as soon as `milestone`, which may be null, is reached. It still needs
  /// its own marks, because the application may have captured the milestone into a graph.
  explicit Fence(MarkPtr milestone) : milestone_(std::move(milestone)) {}

  void add(MarkPtr mark) { marks_.push_back(std::move(mark)); }
  /// Keeps a stream alive as long as the fence, since a busy stream must not be destroyed.
  void keep(std::shared_ptr<Stream> stream) { kept_.push_back(std::move(stream)); }

  /// Whether the fence has been reached, or never can be because the device is gone.
  bool done() const noexcept;
  /// Whether waiting for it would return at once.
  bool hasEnded() const noexcept { return done(); }
  void wait() const { (void)tryWait(); }
  Status tryWait() const;
  /// Makes a command wait, on the device, for this fence.
  Status enqueueWaitIn(CommandEncoder& encoder) const;

 private:
  MarkPtr milestone_;
  std::vector<MarkPtr> marks_;
  std::vector<std::shared_ptr<Stream>> kept_;
};

}  // namespace urchin
