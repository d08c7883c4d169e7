// Errors as values: Status, Result<T>, and the macros that pass a failure up.
#pragma once

#include <ur_api.h>

#include <initializer_list>
#include <memory>
#include <utility>

#include "base/message.hpp"

namespace urchin {

struct Failure {
  ur_result_t code;
  std::string message;
  Location where;
  /// The driver's own error code, or 0.
  int32_t nativeCode = 0;
  /// True if the caller was only probing for a feature, so that this is not logged as an error.
  bool isProbe = false;
};

/// Success, which allocates nothing, or a failure with its reason.
class [[nodiscard]] Status {
 public:
  Status() = default;
  explicit Status(Failure failure);

  bool ok() const { return !failure_; }
  ur_result_t code() const { return ok() ? UR_RESULT_SUCCESS : failure_->code; }
  Failure& failure() const { return *failure_; }

  /// Appends a cause to the message. Like `withCode` and `asProbe`, it leaves a success unchanged.
  template <class... Args>
  Status because(Format<Args...> message, const Args&... args) && {
    if (!ok())
      failure_->message += ": " + formatErased(message.text, fmt::make_format_args(args...));
    return std::move(*this);
  }
  Status withCode(ur_result_t code) && {
    if (!ok()) failure_->code = code;
    return std::move(*this);
  }
  Status asProbe() && {
    if (!ok()) failure_->isProbe = true;
    return std::move(*this);
  }

 private:
  struct Delete {
    void operator()(Failure* failure) const noexcept;
  };
  std::unique_ptr<Failure, Delete> failure_;
};

/// A value, or the failure that prevented it.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Status failure) : status_(std::move(failure)) {}

  bool ok() const { return status_.ok(); }
  T& operator*() { return value_; }
  T valueOr(T fallback) && { return ok() ? std::move(value_) : std::move(fallback); }
  /// Moves the failure out. Afterwards `ok()` is true, even though there is no value.
  Status takeStatus() { return std::move(status_); }

 private:
  Status status_;
  T value_{};
};

template <class... Args>
[[gnu::cold, gnu::noinline]] Status fail(ur_result_t code, Format<Args...> message,
                                         const Args&... args) {
  return Status({code, formatErased(message.text, fmt::make_format_args(args...)), message.where});
}

/// An argument's name and value, for the message of a failed check.
struct NamedValue {
  const char* name;
  uint64_t value;
};

/// The failure of one of the spec's argument checks. The message is `rule`, then the `values`.
[[gnu::cold]] Status brokenRule(ur_result_t code, const char* rule,
                                std::initializer_list<NamedValue> values = {}, Location where = {});

/// Converts the exception being handled into a failure. Call it only in a `catch` block. It throws
/// std::bad_alloc if there is no memory for the failure.
Status currentException();

/// The text that is logged for a failed API call: the function, the result code and the message.
std::string describeFailure(const char* function, const Failure& failure);

/// Initialises this library's statically linked copy of the unwinder, which otherwise happens only
/// on the library's own first throw. Until then, catching an exception from a driver or a callback
/// would abort the process.
void prepareUnwinder();

}  // namespace urchin

/// Returns from the enclosing function if `expression`, a Status, is a failure.
#define UR_TRY(expression)                       \
  do {                                           \
    ::urchin::Status triedStatus = (expression); \
    if (!triedStatus.ok()) [[unlikely]]          \
      return triedStatus;                        \
  } while (false)

#define UR_CONCAT_INNER(a, b) a##b
#define UR_CONCAT(a, b) UR_CONCAT_INNER(a, b)
#define UR_TRY_ASSIGN_INNER(result, target, expression) \
  auto result = (expression);                           \
  if (!result.ok()) [[unlikely]]                        \
    return result.takeStatus();                         \
  target = std::move(*result)
/// Assigns the value of `expression`, a Result, to `target`, or returns its failure.
#define UR_TRY_ASSIGN(target, expression) \
  UR_TRY_ASSIGN_INNER(UR_CONCAT(triedResult, __COUNTER__), target, expression)
