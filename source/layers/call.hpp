#pragma once

#include "base/reflection.hpp"

namespace urchin::layers {

/// One call of the API on its way through the layers.
struct Call {
  const reflected::Function& function;
  /// The function's `ur_*_params_t`.
  void* pack;

  /// Where a parameter's value is.
  void* place(size_t index) const { return static_cast<void**>(pack)[index]; }

  template <class T>
  T argument(size_t index) const {
    return *static_cast<const T*>(place(index));
  }

  /// The handle that says which adapter the call is for. Null if there is none.
  const void* firstHandle() const {
    for (size_t i = 0; i < function.params.size(); ++i) {
      const reflected::Member& param = function.params[i];
      if (param.type->kind == reflected::Kind::Handle && param.pointers == 0)
        return argument<const void*>(i);
    }
    return nullptr;
  }
};

}  // namespace urchin::layers
