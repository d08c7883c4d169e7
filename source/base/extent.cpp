#include "base/extent.hpp"

namespace urchin {

Status exceedsAnyMemory(size_t bytes) {
  return fail(UR_RESULT_ERROR_INVALID_SIZE, "{} bytes{} exceed the {} that any memory can have",
              bytes, bytes == SIZE_MAX ? " or more" : "", kLargestRange);
}

}  // namespace urchin
