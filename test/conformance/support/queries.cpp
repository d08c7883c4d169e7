#include "support/queries.h"

#include <algorithm>

namespace conformance {

void expectShape(Shape shape, const Getter& get, const char* query, const char* file, int line) {
  const auto failure = [&](const std::string& what) {
    ADD_FAILURE_AT(file, line) << query << ": " << what;
  };
  using testing::PrintToString;

  size_t size = SIZE_MAX;
  ur_result_t result = get(0, nullptr, &size);
  if (shape.isOptional && result == UR_RESULT_ERROR_UNSUPPORTED_ENUMERATION) return;
  if (result != UR_RESULT_SUCCESS) return failure("the size query gave " + PrintToString(result));

  const bool fits = shape.kind == Shape::kArray    ? size % shape.elementSize == 0
                    : shape.kind == Shape::kString ? size > 0
                                                   : size == shape.elementSize;
  if (!fits || size == SIZE_MAX) return failure("its type cannot have size " + PrintToString(size));
  if (size == 0) return;

  constexpr uint8_t kUntouched = 0xa5;
  constexpr size_t kSlack = 16;
  std::vector<uint8_t> bytes(size + kSlack, kUntouched);
  const auto untouchedFrom = [&](size_t start) {
    return std::all_of(&bytes[start], &bytes.back(), [](uint8_t b) { return b == kUntouched; });
  };

  if (size > 1) {
    result = get(size - 1, bytes.data(), nullptr);
    if (result != UR_RESULT_ERROR_INVALID_SIZE)
      failure("a short buffer gave " + PrintToString(result));
    if (!untouchedFrom(size - 1)) failure("a short buffer was overrun");
  }

  size_t sizeAgain = 0;
  result = get(size, bytes.data(), &sizeAgain);
  if (result != UR_RESULT_SUCCESS) return failure("the value query gave " + PrintToString(result));
  if (sizeAgain != size) failure("the size became " + PrintToString(sizeAgain));
  if (!untouchedFrom(size)) failure("the buffer was overrun");
  if (shape.kind != Shape::kString && untouchedFrom(0)) failure("no value was written");
  if (shape.kind == Shape::kBool && bytes[0] > 1) failure("the value is neither 0 nor 1");
  if (shape.kind == Shape::kString && std::find(bytes.data(), &bytes[size], 0) != &bytes[size - 1])
    failure("the terminator is not the last byte");

  result = get(bytes.size(), bytes.data(), nullptr);
  if (result != UR_RESULT_SUCCESS) failure("a roomy buffer gave " + PrintToString(result));
}

}  // namespace conformance
