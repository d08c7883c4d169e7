// What the generated exports are made of.
#pragma once

#include "base/reflection.hpp"

namespace urchin::loader {

/// Keeps the compiler from making a second call site for a known function.
template <class Function>
Function* opaque(Function* function) {
  asm("" : "+r"(function));
  return function;
}

/// Takes a call through the layers to `direct`, or refuses it if the loader is not initialised.
ur_result_t intercept(const reflected::Function& function, void* pack,
                      ur_result_t (*direct)(void* pack)) noexcept;

}  // namespace urchin::loader
