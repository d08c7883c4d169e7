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
  int32_t nativeCode = 0;
  /// The caller was only asking what is possible, so this is an answer and not an error.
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

  /// Adds what is known of the cause. These three leave a success as it is.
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

template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Status failure) : status_(std::move(failure)) {}

  bool ok() const { return status_.ok(); }
  T& operator*() { return value_; }
  T valueOr(T fallback) && { return ok() ? std::move(value_) : std::move(fallback); }
  /// Moves the failure out, so that this then counts as a success.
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

/// An argument that a broken rule is about.
struct Shown {
  const char* name;
  uint64_t value;
};

[[gnu::cold]] Status brokenRule(ur_result_t code, const char* rule,
                                std::initializer_list<Shown> values = {}, Location where = {});

/// The failure that stands for the exception being handled. It throws if memory has run out.
Status currentException();

/// The text of the one record that a failed call leaves.
std::string describeFailure(const char* function, const Failure& failure);

/// Each of our libraries has its own copy of the unwinder, which sets itself up on its first throw.
/// This does so now, or catching what a driver or a callback throws would end the process.
void prepareUnwinder();

}  // namespace urchin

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
#define UR_TRY_ASSIGN(target, expression) \
  UR_TRY_ASSIGN_INNER(UR_CONCAT(triedResult, __COUNTER__), target, expression)
