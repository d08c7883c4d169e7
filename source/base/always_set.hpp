// The spec's `always_set` tag: an output handle that is written even when the call fails.
#pragma once

namespace urchin {

/// Writes a function's output handle when the function returns: the handle that the function
/// produced, or else null. The caller's variable is not written earlier, because the caller may
/// also have passed that variable as an input.
template <class Handle>
class AlwaysSet {
 public:
  /// Redirects `output`, the function's parameter, to a temporary handle inside this object.
  explicit AlwaysSet(Handle*& output) : destination_(output) {
    if (output) output = &value_;
  }
  AlwaysSet(const AlwaysSet&) = delete;
  ~AlwaysSet() {
    if (destination_) *destination_ = value_;
  }

 private:
  Handle* destination_;
  Handle value_ = nullptr;
};

}  // namespace urchin
