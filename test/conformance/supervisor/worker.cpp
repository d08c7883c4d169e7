#include "supervisor/worker.h"

#include <sys/prctl.h>

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <iostream>

#include "support/suite.h"

namespace conformance {
namespace {

// CUDA refuses all work after a kernel's fault, until the process ends.
bool hasLostADevice(const testing::TestResult& result) {
  for (int i = 0; i < result.total_part_count(); ++i) {
    const testing::TestPartResult& part = result.GetTestPartResult(i);
    if (part.failed() && std::strstr(part.message(), "DEVICE_LOST")) return true;
  }
  return false;
}

class Recorder : public testing::EmptyTestEventListener {
 public:
  explicit Recorder(const Journal& journal) : journal_(journal) {}

 private:
  // The cases are chosen by now, and GoogleTest would print a filter of hundreds of names.
  void OnTestProgramStart(const testing::UnitTest&) override { GTEST_FLAG_SET(filter, filter_); }

  void OnTestIterationStart(const testing::UnitTest&, int) override {
    journal_.write({Entry::kRound, {}, rounds_});
    for (const testing::TestInfo* test : selectedCases())
      journal_.write({Entry::kPlanned, {fullName(*test)}});
  }

  void OnTestStart(const testing::TestInfo& test) override {
    journal_.write({Entry::kStarted, {fullName(test)}});
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    journal_.write({Entry::kEnded, outcomeOf(test)});
    if (!hasLostADevice(*test.result())) return;
    journal_.write({Entry::kRetired});
    std::_Exit(EXIT_FAILURE);
  }

  const Journal& journal_;
  const std::string filter_ = GTEST_FLAG_GET(filter);
  const int rounds_ = GTEST_FLAG_GET(repeat);
};

void narrowTo(const Assignment& assignment) {
  if (assignment.cases.empty()) {
    const int rounds = GTEST_FLAG_GET(repeat);
    if (rounds > 0) GTEST_FLAG_SET(repeat, rounds - assignment.roundsStarted);
    // GoogleTest shuffles each round with the next seed.
    const int seed = GTEST_FLAG_GET(random_seed);
    if (seed != 0) GTEST_FLAG_SET(random_seed, seed + assignment.roundsStarted);
    return;
  }
  std::string filter;
  for (const std::string& name : assignment.cases) filter += name + ":";
  GTEST_FLAG_SET(filter, filter);
  GTEST_FLAG_SET(repeat, 1);
  // These cases are already those of one shard.
  unsetenv("GTEST_TOTAL_SHARDS");
  unsetenv("GTEST_SHARD_INDEX");
}

}  // namespace

void dieWithParent() { prctl(PR_SET_PDEATHSIG, SIGKILL); }

void work(int argc, char** argv, const Assignment& assignment, const Journal& journal) {
  dieWithParent();
  std::cout << std::unitbuf;  // A crash would lose what is buffered.
  const int status = runSuite(argc, argv, [&] {
    testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
    // The supervisor writes the report, which covers all workers.
    delete listeners.Release(listeners.default_xml_generator());
    listeners.Append(new Recorder(journal));
    narrowTo(assignment);
  });
  journal.write({Entry::kReturned, {}, status});
  std::exit(status);
}

}  // namespace conformance
