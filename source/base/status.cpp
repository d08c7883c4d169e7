#include "base/status.hpp"

#include <unwind.h>

#include <exception>
#include <stdexcept>

namespace urchin {

Status::Status(Failure failure) : failure_(new Failure(std::move(failure))) {}

void Status::Delete::operator()(Failure* failure) const noexcept { delete failure; }

Status brokenRule(ur_result_t code, const char* rule, std::initializer_list<NamedValue> values,
                  Location where) {
  std::string message = rule;
  for (const NamedValue& shown : values)
    message += format("{}{} = {}", &shown == values.begin() ? " (" : ", ", shown.name, shown.value);
  if (values.size() != 0) message += ')';
  return Status({code, std::move(message), where});
}

Status currentException() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return fail(UR_RESULT_ERROR_OUT_OF_HOST_MEMORY, "the host has no memory left");
  } catch (const std::length_error&) {
    return fail(UR_RESULT_ERROR_OUT_OF_HOST_MEMORY, "a size is more than the host can allocate");
  } catch (const std::exception& exception) {
    return fail(UR_RESULT_ERROR_UNKNOWN, "an exception was thrown: {}", exception.what());
  } catch (...) {
    return fail(UR_RESULT_ERROR_UNKNOWN, "an exception of an unknown type was thrown");
  }
}

std::string describeFailure(const char* function, const Failure& failure) {
  return format("{} {} {}: {}", function, failure.isProbe ? "answered" : "failed with",
                nameOf(failure.code), failure.message);
}

void prepareUnwinder() {
  _Unwind_Backtrace([](_Unwind_Context*, void*) { return _URC_END_OF_STACK; }, nullptr);
}

}  // namespace urchin
