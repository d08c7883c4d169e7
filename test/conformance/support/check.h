#pragma once

#include <gtest/gtest.h>
#include <ur_api.h>

#include <string>

// Ends the test unless the call succeeds. Unlike ASSERT_*, it works in helpers that return a value.
#define MUST(call) ::conformance::must((call), #call, __FILE__, __LINE__)

// Records a failure unless the call returns UR_RESULT_ERROR_<error>.
#define EXPECT_ERROR(error, call) \
  ::conformance::expectResult(UR_RESULT_ERROR_##error, (call), #call, __FILE__, __LINE__)

// For a test's own threads, where nothing would catch the exception from MUST.
#define EXPECT_SUCCESS(call) \
  ::conformance::expectResult(UR_RESULT_SUCCESS, (call), #call, __FILE__, __LINE__)

// EXPECT_EQ and ASSERT_EQ for what the device computed, filled or copied. Both sides are evaluated
// even under --ignore-data.
#define ASSERT_DATA(actual, expected) ASSERT_PRED_FORMAT2(::conformance::sameData, actual, expected)
#define EXPECT_DATA(actual, expected) EXPECT_PRED_FORMAT2(::conformance::sameData, actual, expected)

// Makes GoogleTest print results by name.
void PrintTo(ur_result_t result, std::ostream* out);

namespace conformance {

// False under --ignore-data, which is for a driver whose kernels do not run.
inline bool judgingData = true;

template <class Actual, class Expected>
testing::AssertionResult sameData(const char* actualText, const char* expectedText,
                                  const Actual& actual, const Expected& expected) {
  if (!judgingData || actual == expected) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << actualText << "\n  is " << testing::PrintToString(actual) << "\n  expected "
         << expectedText << "\n  which is " << testing::PrintToString(expected);
}

bool expectResult(ur_result_t expected, ur_result_t actual, const char* call, const char* file,
                  int line);
void must(ur_result_t result, const char* call, const char* file, int line);

// Both end the test, from any depth of helpers.
[[noreturn]] void fail(const std::string& message);
[[noreturn]] void skip(const std::string& reason);

}  // namespace conformance
