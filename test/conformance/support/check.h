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

// Makes GoogleTest print results by name.
void PrintTo(ur_result_t result, std::ostream* out);

namespace conformance {

bool expectResult(ur_result_t expected, ur_result_t actual, const char* call, const char* file,
                  int line);
void must(ur_result_t result, const char* call, const char* file, int line);

// Both end the test, from any depth of helpers.
[[noreturn]] void fail(const std::string& message);
[[noreturn]] void skip(const std::string& reason);

}  // namespace conformance
