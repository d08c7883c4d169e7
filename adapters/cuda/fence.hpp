#pragma once

#include <vector>

#include "cuda/mark.hpp"

namespace urchin {

/// A mark in each stream that had work.
class Fence {
 public:
  void add(std::shared_ptr<cu::Mark> mark) { marks_.push_back(std::move(mark)); }

  bool done() const {
    return std::ranges::all_of(marks_, [](const auto& mark) { return mark->isOver(); });
  }
  void wait() const { (void)tryWait(); }
  Status tryWait() const {
    for (const auto& mark : marks_) UR_TRY(mark->wait());
    return {};
  }
  Status holdBack(CUstream stream) const {
    for (const auto& mark : marks_) UR_TRY(mark->holdBack(stream));
    return {};
  }

 private:
  std::vector<std::shared_ptr<cu::Mark>> marks_;
};

}  // namespace urchin
