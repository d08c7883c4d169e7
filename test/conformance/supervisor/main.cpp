// The command line of urchin-conformance.
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <iostream>

#include "supervisor/supervisor.h"
#include "supervisor/worker.h"
#include "support/check.h"
#include "support/suite.h"

namespace conformance {
namespace {

constexpr int kDefaultLimitSeconds = 120;

void printHelp(char* program) {
  std::cout << "Usage: " << program << R"( [OPTION...]

Tests every device that the loader finds. ONEAPI_DEVICE_SELECTOR narrows the choice.
A crash or a hang fails its case, and the run goes on in a new process.

  --time-limit=SECONDS  for one case, for finding the devices and for the exit
                        (default )"
            << kDefaultLimitSeconds << R"(; 0 is no limit)
  --one-process         run in this process with no time limit, as for a debugger
  --delay-rounds=N      the length of the loop that makes a kernel slow on purpose
  --expect-loader=FILE  fail unless that loader is the one in use
  --ignore-data         do not check what the device computed or copied

)" << std::flush;
  char help[] = "--help";
  char* words[] = {program, help, nullptr};
  int count = 2;
  testing::InitGoogleTest(&count, words);
}

void checkKnown(std::string_view argument) {
  for (const char* start : {"--gtest_", "--time-limit=", "--delay-rounds=", "--expect-loader="})
    if (argument.starts_with(start)) return;
  if (argument != "--one-process" && argument != "--ignore-data")
    throw std::runtime_error("unknown option " + std::string(argument) + "; see --help");
}

int number(int argc, char** argv, const std::string& name, int otherwise) {
  const char* text = option(argc, argv, name + "=");
  if (!text) return otherwise;
  const char* end = text + std::strlen(text);
  int value = -1;
  if (std::from_chars(text, end, value).ptr != end || value < 0)
    throw std::runtime_error(name + " takes a whole number, not '" + text + "'");
  return value;
}

// One of GoogleTest's switches. Only a worker may let GoogleTest read the command line, since that
// also makes the cases for each device.
bool isOn(int argc, char** argv, std::string_view name, bool otherwise) {
  const char* rest = option(argc, argv, name);
  return rest ? *rest == '\0' || !std::strchr("0fF", rest[1]) : otherwise;
}

int run(int argc, char** argv) {
  const std::vector<std::string_view> arguments(argv + 1, argv + argc);
  for (const std::string_view argument : arguments) {
    if (argument != "--help" && argument != "-h") continue;
    printHelp(argv[0]);
    return 0;
  }
  std::ranges::for_each(arguments, checkKnown);
  const int limit = number(argc, argv, "--time-limit", kDefaultLimitSeconds);
  number(argc, argv, "--delay-rounds", 0);

  if (option(argc, argv, "--gtest_internal_run_death_test=")) {
    dieWithParent();
    return runSuite(argc, argv);
  }
  if (option(argc, argv, "--one-process") ||
      isOn(argc, argv, "--gtest_break_on_failure", GTEST_FLAG_GET(break_on_failure)))
    return runSuite(argc, argv);

  judgingData = !option(argc, argv, "--ignore-data");
  const char* output = option(argc, argv, "--gtest_output=");
  const int status =
      supervise(argc, argv,
                {limit, isOn(argc, argv, "--gtest_fail_fast", GTEST_FLAG_GET(fail_fast)),
                 Report(output ? output : GTEST_FLAG_GET(output), argv[0])});
  // The libraries' exit handlers have run in the workers, where a crash in one is a failed case.
  _exit(status);
}

}  // namespace
}  // namespace conformance

int main(int argc, char** argv) {
  try {
    return conformance::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << argv[0] << ": " << error.what() << "\n";
    return 2;
  }
}
