// Our adapter must read its settings and log by itself when the loader is not ours.
#include "support/opencl.hpp"

namespace {

class UnderIntelsLoader : public OpenCl {
 protected:
  static Printed run(Lines steps) {
    const std::string loader = DPCPP_LIBRARIES "/libur_loader.so.0";
    steps.insert(steps.begin(), {CLIENT, "loader"});
    Printed printed = runProgram(steps, {"LD_PRELOAD=" + loader});
    EXPECT_EQ(printed.status, 0) << testing::PrintToString(printed.err);
    EXPECT_EQ(printed.out.at(0), "loader " + loader);
    printed.out.erase(printed.out.begin());
    return printed;
  }
};

TEST_F(UnderIntelsLoader, IsQuietByDefaultAndKeepsTheLastError) {
  const Printed printed = run({"fail", "last-error"});
  EXPECT_THAT(printed.err, IsEmpty());
  EXPECT_THAT(printed.out, ElementsAre(Says("last urPlatformGetInfo")));
}

TEST_F(UnderIntelsLoader, PrintsAndCallsBackOnceForEachFailure) {
  set("UR_LOG_OPENCL", "level:error");
  const Printed printed = run({"listen", "fail", "fail"});
  ASSERT_THAT(printed.err, ElementsAre(Says(kFailure), Says(kFailure)));
  EXPECT_EQ(printed.out, Lines(2, "callback " + printed.err[0]));
}

TEST_F(UnderIntelsLoader, ReadsTheDefaultForAllComponents) {
  set("UR_LOG", "level:error;fileline:1;output:file," + path("log"));
  EXPECT_THAT(run({"fail"}).err, IsEmpty());
  EXPECT_THAT(linesOfFile(path("log")), ElementsAre(Says(kFailure, "pp:")));
}

TEST_F(UnderIntelsLoader, DisablingLogsSilencesTheCallbackToo) {
  set("UR_LOG_OPENCL", "level:debug");
  set("UR_DISABLE_LOGS", "1");
  const Printed printed = run({"listen", "fail"});
  EXPECT_THAT(printed.err, IsEmpty());
  EXPECT_THAT(printed.out, IsEmpty());
}

}  // namespace
