#pragma once

namespace urchin {

/// Has a function write its output handle on every way out: null, unless it gives another. The
/// caller's variable changes only at the end, since it may also be one of the inputs.
template <class Handle>
class AlwaysSet {
 public:
  /// Points `output`, the function's parameter, at a handle of its own.
  explicit AlwaysSet(Handle*& output) : callers_(output) {
    if (output) output = &value_;
  }
  AlwaysSet(const AlwaysSet&) = delete;
  ~AlwaysSet() {
    if (callers_) *callers_ = value_;
  }

 private:
  Handle* callers_;
  Handle value_ = nullptr;
};

}  // namespace urchin
