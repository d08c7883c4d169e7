// Records where in the application a call was made, for reports of leaks and stale handles.
#pragma once

#include <ur_api.h>

#include <array>
#include <string>

namespace urchin::layers {

/// The application's callback that gives its current source location.
struct CodeLocator {
  ur_code_location_callback_t function = nullptr;
  void* data = nullptr;

  /// A callback that throws gives no location, and the call goes on.
  ur_code_location_t operator()() const try {
    return function ? function(data) : ur_code_location_t{};
  } catch (...) {
    return {};
  }
};

/// The API function of a call, with the application's source line and a backtrace.
class Origin {
 public:
  Origin() = default;
  Origin(const char* function, const CodeLocator& locator);

  const char* function() const { return function_; }

  /// The function and the source line if it is known, then a line for each caller.
  std::string describe() const;

 private:
  const char* function_ = "";
  std::string source_;
  std::array<const void*, 16> frames_{};
};

}  // namespace urchin::layers
