#pragma once

#include <vector>

#include "core/streams/parts.hpp"

namespace urchin {

/// A mark in each stream that had work.
class Fence {
 public:
  Fence() = default;
  /// It is done early once `milestone`, which may be null, is reached. That is not enough by
  /// itself, since the application's capture may have taken it.
  explicit Fence(MarkPtr milestone) : milestone_(std::move(milestone)) {}

  void add(MarkPtr mark) { marks_.push_back(std::move(mark)); }
  /// For a stream that must not be destroyed while it works.
  void keep(std::shared_ptr<Stream> stream) { kept_.push_back(std::move(stream)); }

  /// Also true once the streams can no longer get there.
  bool done() const noexcept;
  /// Whether waiting for it would return at once.
  bool hasEnded() const noexcept { return done(); }
  void wait() const { (void)tryWait(); }
  Status tryWait() const;
  Status holdBack(Step& step) const;

 private:
  MarkPtr milestone_;
  std::vector<MarkPtr> marks_;
  std::vector<std::shared_ptr<Stream>> kept_;
};

}  // namespace urchin
