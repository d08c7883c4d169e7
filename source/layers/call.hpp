// Gives the layers access to any call's arguments, through the spec's descriptions.
#pragma once

#include <cstring>

#include "base/reflection.hpp"

namespace urchin::layers {

/// One call of the API on its way through the layers.
struct Call {
  const reflected::Function& function;
  /// The function's `ur_*_params_t`.
  void* pack;

  /// The address of an argument.
  void* place(size_t index) const { return static_cast<void**>(pack)[index]; }

  template <class T>
  T argument(size_t index) const {
    T value;
    std::memcpy(&value, place(index), sizeof value);
    return value;
  }

  /// An argument that is an integer or an enum of any width.
  uint64_t number(size_t index) const {
    uint64_t value = 0;
    std::memcpy(&value, place(index), function.params[index].type->size);
    return value;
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

  /// If the parameter at `index` receives a query's answer, describes that answer. Otherwise null.
  const reflected::Member* answerAt(size_t index) const {
    const reflected::Member& param = function.params[index];
    if (!param.out || param.selector < 0) return nullptr;
    const auto* query = function.params[param.selector].type->find(number(param.selector));
    return query && query->answer.type ? &query->answer : nullptr;
  }
};

}  // namespace urchin::layers
