#include "support/outcome.h"

#include <algorithm>
#include <cstring>
#include <iostream>
#include <map>

#include "support/check.h"

namespace conformance {

std::string fullName(const testing::TestInfo& test) {
  return std::string(test.test_suite_name()) + "." + test.name();
}

Outcome outcomeOf(const testing::TestInfo& test) {
  const testing::TestResult& result = *test.result();
  const Outcome::Kind kind = result.Failed()    ? Outcome::kFailed
                             : result.Skipped() ? Outcome::kSkipped
                                                : Outcome::kPassed;
  std::string text;
  for (int i = 0; i < result.total_part_count(); ++i) {
    const testing::TestPartResult& part = result.GetTestPartResult(i);
    // The summary groups skips by reason, which is the first line; a trace may follow it.
    if (kind == Outcome::kSkipped && part.skipped() && text.empty())
      text.assign(part.message(), std::strcspn(part.message(), "\n"));
    if (!part.failed()) continue;
    if (part.file_name()) text += part.file_name() + (":" + std::to_string(part.line_number()));
    text += std::string("\n") + part.message() + "\n";
  }
  return {fullName(test), kind, text, result.elapsed_time()};
}

std::vector<const testing::TestInfo*> selectedCases() {
  const testing::UnitTest& run = *testing::UnitTest::GetInstance();
  std::vector<const testing::TestInfo*> cases;
  for (int s = 0; s < run.total_test_suite_count(); ++s) {
    const testing::TestSuite& suite = *run.GetTestSuite(s);
    for (int t = 0; t < suite.total_test_count(); ++t)
      if (suite.GetTestInfo(t)->should_run()) cases.push_back(suite.GetTestInfo(t));
  }
  return cases;
}

void printSummary(const std::vector<Outcome>& outcomes) {
  std::cout << "\nConformance: " << std::ranges::count(outcomes, Outcome::kPassed, &Outcome::kind)
            << " passed, " << std::ranges::count_if(outcomes, &Outcome::failed) << " failed, "
            << std::ranges::count(outcomes, Outcome::kSkipped, &Outcome::kind) << " skipped\n";
  if (outcomes.empty()) std::cout << "  No case has run. Check --gtest_filter or GTEST_FILTER.\n";
  if (!judgingData) std::cout << "  The device's data was not checked (--ignore-data).\n";

  std::map<std::string, int> skips;
  for (const Outcome& outcome : outcomes)
    if (outcome.kind == Outcome::kSkipped) ++skips[outcome.text];
  for (const auto& [reason, count] : skips)
    std::cout << "  " << count << " skipped: " << reason << "\n";

  for (const Outcome& outcome : outcomes) {
    if (!outcome.failed()) continue;
    std::cout << "  failed: " << outcome.name
              << (outcome.kind == Outcome::kLost ? " (" + outcome.text + ")\n" : "\n");
  }
  std::cout.flush();
}

}  // namespace conformance
