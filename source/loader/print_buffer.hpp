// Prints values into the caller's buffer, for the generated urPrint functions.
#pragma once

#include "base/reflection.hpp"

namespace urchin::loader {

struct PrintBuffer {
  /// Null if only the size is wanted.
  char* text;
  size_t capacity;
  size_t* size;
};

ur_result_t printValue(const reflected::Type& type, const void* value, PrintBuffer buffer) noexcept;
ur_result_t printPack(const reflected::Function* function, const void* pack,
                      PrintBuffer buffer) noexcept;

}  // namespace urchin::loader
