// The parameter-validation layer.
#pragma once

#include "base/status.hpp"
#include "layers/call.hpp"

namespace urchin::layers {

/// Applies every rule that the spec has for the function. Its definition is generated.
Status checkParameters(const Call& call);

template <class Handle>
Status checkHandles(const char* name, const Handle* handles, size_t count, ur_result_t code) {
  for (size_t i = 0; handles && i < count; ++i) {
    if (!handles[i]) return fail(code, "{}[{}] is null", name, i);
  }
  return {};
}

}  // namespace urchin::layers
