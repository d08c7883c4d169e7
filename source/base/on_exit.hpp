#pragma once

#include <utility>

namespace urchin {

/// Runs a function at the end of a scope, which may come early when the host has no memory left.
template <class Function>
class OnExit {
 public:
  explicit OnExit(Function function) : function_(std::move(function)) {}
  OnExit(const OnExit&) = delete;
  ~OnExit() {
    if (armed_) function_();
  }

  void cancel() { armed_ = false; }

 private:
  Function function_;
  bool armed_ = true;
};

}  // namespace urchin
