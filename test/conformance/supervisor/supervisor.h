#pragma once

#include "supervisor/report.h"

namespace conformance {

struct SupervisorOptions {
  int limitSeconds;  // For one case, for discovery and for the exit. 0 is none.
  bool failFast;
  Report report;
};

// Runs the cases in a worker process, and starts a new one after each crash or hang. This process
// loads no driver. Returns the exit status.
int supervise(int argc, char** argv, const SupervisorOptions& options);

}  // namespace conformance
