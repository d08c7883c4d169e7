#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "support/sandbox.hpp"

namespace {

using Privilege = Sandbox;

/// The kernel treats set-uid and set-gid alike, and the second needs only a spare group.
bool makeSetGid(const std::string& file) {
  std::vector<gid_t> groups(getgroups(0, nullptr));
  groups.resize(getgroups(static_cast<int>(groups.size()), groups.data()));
  // Root may take any.
  groups.push_back(65534);
  for (const gid_t group : groups) {
    if (group != getgid() && chown(file.c_str(), -1, group) == 0)
      return chmod(file.c_str(), S_ISGID | 0750) == 0;
  }
  return false;
}

TEST_F(Privilege, ASetGidProgramIgnoresTheEnvironmentAndTheConfigFile) {
  const std::string client = path("client");
  std::filesystem::copy_file(CLIENT, client);
  std::filesystem::create_directory(path("urchin"));
  std::ofstream(path("urchin/urchin.conf")) << "UR_LOG_LOADER=info;output:file," << path("log");
  set("XDG_CONFIG_HOME", path(""));
  set("URCHIN_CONFIG", path("urchin/urchin.conf"));
  set("SYCL_UR_TRACE", "2");
  set("UR_LOG_OPNECL", "debug");
  addLibrary(place("forced", "cuda"));

  const Printed plain = runProgram({client, "privileged"});
  EXPECT_THAT(plain.out, Contains(Says("---> urAdapterGet")));
  EXPECT_THAT(plain.err, ElementsAre(Says("UR_LOG_OPNECL")));
  EXPECT_TRUE(std::filesystem::remove(path("log")));

  const Printed raised = makeSetGid(client) ? runProgram({client, "privileged"}) : plain;
  if (!linesWith(raised.out, "privileged 0").empty()) {
    constexpr char kReason[] = "Set-gid needs a second group and a folder not mounted nosuid";
    ASSERT_STRNE(getenv("CI"), "true") << kReason;
    GTEST_SKIP() << kReason;
  }
  EXPECT_EQ(raised.status, 0);
  EXPECT_THAT(raised.out, ElementsAre("privileged 1"));
  EXPECT_THAT(raised.err, IsEmpty());
  EXPECT_FALSE(std::filesystem::exists(path("log")));
}

}  // namespace
