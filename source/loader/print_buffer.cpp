#include "loader/print_buffer.hpp"

#include <cstring>

#include "base/print.hpp"
#include "loader/reporting/results.hpp"

namespace urchin::loader {
namespace {

constexpr char kName[] = "urPrint";

ur_result_t copyToBuffer(const std::string& text, PrintBuffer buffer) {
  const size_t size = text.size() + 1;
  if (buffer.size) *buffer.size = size;
  if (!buffer.text) return UR_RESULT_SUCCESS;
  // This failure is not logged: the caller may well be a logger callback, and the size that is
  // returned gives the reason.
  if (buffer.capacity < size) return UR_RESULT_ERROR_INVALID_SIZE;
  std::memcpy(buffer.text, text.c_str(), size);
  return UR_RESULT_SUCCESS;
}

}  // namespace

ur_result_t printValue(const reflected::Type& type, const void* value, PrintBuffer buffer) noexcept
    try {
  return copyToBuffer(urchin::printValue(type, value), buffer);
} catch (...) {
  return exceptionToResult(kName, nullptr);
}

ur_result_t printPack(const reflected::Function* function, const void* pack,
                      PrintBuffer buffer) noexcept try {
  if (!pack) return refuse(kName, nullptr, UR_RESULT_ERROR_INVALID_NULL_POINTER, "params is null");
  if (!function)
    return refuse(kName, nullptr, UR_RESULT_ERROR_INVALID_ENUMERATION, "no function has that id");
  return copyToBuffer(printArguments(*function, pack), buffer);
} catch (...) {
  return exceptionToResult(kName, nullptr);
}

}  // namespace urchin::loader
