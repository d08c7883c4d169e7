#include <fnmatch.h>

#include "support/fixture.h"

namespace conformance {
namespace {

struct Defect {
  const char* driver;  // A shell pattern for Target::driver.
  const char* tests;   // A shell pattern for "Suite.Name".
  const char* reason;
};

// The only skips that no device query explains. An entry is for a fault in the driver that an
// adapter cannot work around, never for a fault in an adapter.
constexpr char kPocl3[] = "Portable Computing Language 3.*";
constexpr char kFreedEvent[] =
    "PoCL 3 locks a freed event, and may abort, when a command waits for a failed user event";
constexpr Defect kDefects[] = {
    {kPocl3, "OpenCLUsm.AFailedCommandDoesNotFreeABlockThatAnotherWillWrite", kFreedEvent},
    {kPocl3, "OpenCLUserEvents.ACommandBufferRunsAgainAfterAFailedSubmission", kFreedEvent},
};

}  // namespace

const char* knownDefect(const std::string& driver, const std::string& test) {
  for (const Defect& defect : kDefects) {
    if (fnmatch(defect.driver, driver.c_str(), 0) == 0 &&
        fnmatch(defect.tests, test.c_str(), 0) == 0)
      return defect.reason;
  }
  return nullptr;
}

}  // namespace conformance
