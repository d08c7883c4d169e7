// The slow path of the generated exported functions, which leads through the layers.
#pragma once

#include "base/reflection.hpp"

namespace urchin::loader {

/// Hides from the compiler which function a pointer holds. Otherwise the compiler would give that
/// function a call site of its own, beside the indirect call.
template <class Function>
Function* opaque(Function* function) {
  asm("" : "+r"(function));
  return function;
}

/// Takes a call through the layers and then to `direct`, or refuses it if the loader is not
/// initialised. `pack` is the function's `ur_*_params_t`.
ur_result_t intercept(const reflected::Function& function, void* pack,
                      ur_result_t (*direct)(void* pack)) noexcept;

}  // namespace urchin::loader
