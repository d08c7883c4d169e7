#pragma once

#include "supervisor/journal.h"

namespace conformance {

// What earlier workers have left to do.
struct Assignment {
  int roundsStarted = 0;
  // The rest of a round. If there is none, the worker runs the rounds that have not started.
  std::vector<std::string> cases;
};

// Has the system end this process when its parent ends.
void dieWithParent();

// The life of a worker process: it runs the cases and writes each step in the journal.
[[noreturn]] void work(int argc, char** argv, const Assignment& assignment, const Journal& journal);

}  // namespace conformance
