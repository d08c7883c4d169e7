#include <gtest/gtest.h>

#include "support/process.hpp"

namespace {

/// Settings and adapters belong to the process, so each test needs its own.
class OneProcessEach : public testing::EmptyTestEventListener {
  void OnTestProgramStart(const testing::UnitTest& tests) override {
    if (tests.test_to_run_count() < 2) return;
    int failed = 0;
    for (int i = 0; i < tests.total_test_suite_count(); ++i) {
      const testing::TestSuite& suite = *tests.GetTestSuite(i);
      for (int j = 0; j < suite.total_test_count(); ++j) {
        const testing::TestInfo& test = *suite.GetTestInfo(j);
        if (test.should_run() && !passes(std::string(suite.name()) + "." + test.name())) ++failed;
      }
    }
    std::printf("%d of %d tests failed\n", failed, tests.test_to_run_count());
    std::exit(failed == 0 ? 0 : 1);
  }

  static bool passes(const std::string& name) {
    const Printed run = runProgram({"/proc/self/exe", "--gtest_brief=1", "--gtest_filter=" + name});
    if (run.status == 0) return true;
    std::printf("%s: status %d\n", name.c_str(), run.status);
    for (const Lines& lines : {run.out, run.err}) {
      for (const std::string& line : lines) std::puts(line.c_str());
    }
    return false;
  }
};

}  // namespace

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  testing::UnitTest::GetInstance()->listeners().Append(new OneProcessEach);
  return RUN_ALL_TESTS();
}
