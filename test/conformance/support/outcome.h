#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace conformance {

// How one run of a case ended.
struct Outcome {
  // A case is lost if its process died or was ended, or if it could not be started. That is a
  // failure.
  enum Kind { kPassed, kSkipped, kFailed, kLost };

  std::string name;  // "Suite.Name/device"
  Kind kind;
  std::string text;  // The reason for a skip, the failed checks, or the cause of the loss.
  long milliseconds = 0;

  bool failed() const { return kind == kFailed || kind == kLost; }
};

std::string fullName(const testing::TestInfo& test);
Outcome outcomeOf(const testing::TestInfo& test);

// The cases that GoogleTest's filter and shard leave, in their order.
std::vector<const testing::TestInfo*> selectedCases();

// Prints the counts, the reasons for skips, and the cases that failed.
void printSummary(const std::vector<Outcome>& outcomes);

}  // namespace conformance
