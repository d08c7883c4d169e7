// A suite whose cases really crash and hang, for test_supervisor.py.
// MISHAP_IN_DISCOVERY, MISHAP_BETWEEN_CASES and MISHAP_AT_EXIT take "crash", "hang" or "exit". The
// first strikes the workers whose numbers, counted from 1, are digits of MISHAP_WORKERS.
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <iostream>
#include <sstream>

#include "support/fixture.h"

namespace conformance {
namespace {

[[noreturn]] void hang() {
  std::cout << "hanging in " << getpid() << "\n" << std::flush;
  for (;;) pause();
}

void suffer(const char* variable) {
  const char* given = std::getenv(variable);
  const std::string_view mishap = given ? given : "";
  if (mishap == "crash") std::abort();
  if (mishap == "hang") hang();
  if (mishap == "exit") _exit(66);
}

// It is made before the first worker, so all of them share it.
int& workersSoFar = *static_cast<int*>(
    mmap(nullptr, sizeof(int), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));

bool hasAdapter(pid_t process) {
  std::ostringstream maps;
  maps << std::ifstream("/proc/" + std::to_string(process) + "/maps").rdbuf();
  EXPECT_SAYS(maps.str(), "libur_loader");
  return maps.str().find("libur_adapter") != std::string::npos;
}

class First : public testing::Test {
 public:
  static void TearDownTestSuite() { suffer("MISHAP_BETWEEN_CASES"); }
};

TEST_F(First, Passes) { EXPECT_EQ(targets().size(), 1u); }

TEST_F(First, IsSkipped) { skip("it is \"odd\" & <rare>"); }

TEST(Bad, Fails) { FAIL() << "a wrong \\ byte: \xff"; }

TEST(Bad, Crashes) {
  void* page = mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  *static_cast<volatile char*>(page) = 1;
}

TEST(Bad, Hangs) { hang(); }

TEST(Bad, Exits) { std::exit(0); }

ur_result_t deviceState = UR_RESULT_SUCCESS;

TEST(Lost, LosesTheDevice) { MUST(deviceState = UR_RESULT_ERROR_DEVICE_LOST); }

TEST(Lost, NeedsTheDevice) { MUST(deviceState); }

TEST(Last, IsSkipped) { skip("it is \"odd\" & <rare>"); }

TEST(Last, OnlyTheWorkerHasTheAdapter) {
  EXPECT_TRUE(hasAdapter(getpid()));
  EXPECT_FALSE(hasAdapter(getppid()));
}

TEST(Last, DiesOnPurposeInAChild) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(_exit(3), testing::ExitedWithCode(3), "");
}

TEST(Data, IsWrong) { EXPECT_DATA(sequence(2), sequence(2, 1)); }

TEST(Data, ComesFromACallThatFails) {
  EXPECT_DATA(info<ur_backend_t>(ur_adapter_handle_t{}, UR_ADAPTER_INFO_BACKEND), UR_BACKEND_CUDA);
}

TEST(Child, Hangs) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(hang(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace conformance

extern "C" decltype(urLoaderInit) __real_urLoaderInit;

extern "C" ur_result_t __wrap_urLoaderInit(ur_device_init_flags_t flags,
                                           ur_loader_config_handle_t config) {
  using namespace conformance;
  const char* struck = std::getenv("MISHAP_WORKERS");
  if (struck && std::strchr(struck, '0' + ++workersSoFar)) suffer("MISHAP_IN_DISCOVERY");
  std::atexit([] { suffer("MISHAP_AT_EXIT"); });
  return __real_urLoaderInit(flags, config);
}
