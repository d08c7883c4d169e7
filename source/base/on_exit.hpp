// A scope guard.
#pragma once

#include <utility>

namespace urchin {

/// Runs a function when its scope ends, unless `cancel` was called. Use it to undo a driver call,
/// since any allocation that follows may leave the scope by throwing std::bad_alloc.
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
