#include <fnmatch.h>

#include <algorithm>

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
constexpr char kIntelGpuOpenCL[] = "Intel(R) OpenCL Graphics *";
constexpr char kKeepsFreed[] =
    "Intel's OpenCL for GPUs pools freed USM and still calls it allocated";
constexpr char kEmptyLocal[] = "Intel's GPU driver accepts an empty local argument";
constexpr char kNvidiaOpenCL[] = "NVIDIA CUDA [0-9]*";
constexpr Defect kDefects[] = {
    {kNvidiaOpenCL, "BadPrograms.ANativeBinaryIsRefusedWhereverItIsCut",
     "NVIDIA's OpenCL binaries are text, which it reads only at the build"},
    {kNvidiaOpenCL, "Kernels.AnEmptyLocalArgumentIsRefused",
     "NVIDIA's OpenCL accepts an empty local argument"},
    {kNvidiaOpenCL, "OpenCLUserEvents.OutOfOrderQueueIsBusyThoughItsLastCommandIsDone",
     "NVIDIA's OpenCL holds a whole out-of-order queue behind a user event"},
    {kNvidiaOpenCL, "OpenCLUsm.AFailedCommandDoesNotFreeABlockThatAnotherWillWrite",
     "NVIDIA's OpenCL fails the wait for a queue that has a failed command"},
    {kIntelGpuOpenCL, "Kernels.AnEmptyLocalArgumentIsRefused", kEmptyLocal},
    {"*over Level-Zero *", "Kernels.AnEmptyLocalArgumentIsRefused", kEmptyLocal},
    {kIntelGpuOpenCL, "OpenCLUserEvents.OutOfOrderQueueIsBusyThoughItsLastCommandIsDone",
     "Intel's OpenCL for GPUs holds a whole out-of-order queue behind a user event"},
    {kIntelGpuOpenCL, "OpenCLUsm.ASetting*", kKeepsFreed},
    {kIntelGpuOpenCL, "OpenCLUsm.AnyHandleThatLeadsToTheContextEndsPooling", kKeepsFreed},
    {kIntelGpuOpenCL, "OpenCLUsm.FinishingAQueueGivesBackWhatItFreed", kKeepsFreed},
    {kIntelGpuOpenCL, "OpenCLUsm.IdleMemoryIsKeptUpTo64MiB", kKeepsFreed},
    {kIntelGpuOpenCL, "OpenCLUsm.NothingIsKeptOnceTheApplicationHasTheNativeContext", kKeepsFreed},
    {kIntelGpuOpenCL, "Pools.ABlockThatWasNotKeptCannotBeFreedAgain", kKeepsFreed},
    {kPocl3, "OpenCLUsm.AFailedCommandDoesNotFreeABlockThatAnotherWillWrite", kFreedEvent},
    {kPocl3, "OpenCLUserEvents.ACommandBufferRunsAgainAfterAFailedSubmission", kFreedEvent},
};

bool hasDefect(const std::string& driver, const char* reason) {
  return std::ranges::any_of(kDefects, [&](const Defect& defect) {
    return defect.reason == reason && fnmatch(defect.driver, driver.c_str(), 0) == 0;
  });
}

}  // namespace

bool keepsFreedMemory(const std::string& driver) { return hasDefect(driver, kKeepsFreed); }

const char* knownDefect(const std::string& driver, const std::string& test) {
  for (const Defect& defect : kDefects) {
    if (fnmatch(defect.driver, driver.c_str(), 0) == 0 &&
        fnmatch(defect.tests, test.c_str(), 0) == 0)
      return defect.reason;
  }
  return nullptr;
}

}  // namespace conformance
