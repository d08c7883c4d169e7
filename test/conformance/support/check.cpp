#include "support/check.h"

// Every loader exports this, but not every distribution ships the header that declares it.
extern "C" ur_result_t urPrintResult(ur_result_t value, char* buffer, size_t size, size_t* sizeOut);

void PrintTo(ur_result_t result, std::ostream* out) {
  char name[128];
  size_t size = 0;
  if (urPrintResult(result, name, sizeof name, &size) == UR_RESULT_SUCCESS)
    *out << name;
  else
    *out << "result " << static_cast<int>(result);
}

namespace conformance {
namespace {

// GoogleTest takes this exception to mean that the outcome is already recorded.
[[noreturn]] void endTest() {
  throw testing::AssertionException({testing::TestPartResult::kFatalFailure, "", 0, ""});
}

}  // namespace

bool expectResult(ur_result_t expected, ur_result_t actual, const char* call, const char* file,
                  int line) {
  if (actual != expected) {
    ADD_FAILURE_AT(file, line) << call << "\n  returned " << testing::PrintToString(actual)
                               << "\n  expected " << testing::PrintToString(expected);
  }
  return actual == expected;
}

void must(ur_result_t result, const char* call, const char* file, int line) {
  if (result == UR_RESULT_SUCCESS) return;
  // Only a fatal failure in SetUp keeps the test's body from running.
  [&] { GTEST_FAIL_AT(file, line) << call << "\n  returned " << testing::PrintToString(result); }();
  endTest();
}

void fail(const std::string& message) {
  [&] { FAIL() << message; }();
  endTest();
}

void skip(const std::string& reason) {
  [&] { GTEST_SKIP() << reason; }();
  endTest();
}

}  // namespace conformance
