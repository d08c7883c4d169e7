#pragma once

#include <sys/types.h>

#include <optional>

#include "support/outcome.h"

namespace conformance {

// One step of a worker.
struct Entry {
  enum Kind {
    kRound,     // A round starts. `number` is the rounds asked for, or negative for no end.
    kPlanned,   // The round has the case `outcome.name`.
    kStarted,   // The case `outcome.name` starts.
    kEnded,     // The case ended with `outcome`.
    kRetired,   // The case lost a device, so the worker exits and leaves the rest to a new one.
    kReturned,  // The loader is torn down, and the worker will exit with the status `number`.
  };

  Kind kind;
  Outcome outcome = {};
  int number = 0;
};

// Carries a worker's steps to the supervisor. It is a file in memory, since a pipe could fill up.
class Journal {
 public:
  Journal();
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  void write(const Entry& entry) const;
  // The next entry, if all of it has been written.
  std::optional<Entry> read();

 private:
  int file_;
  off_t position_ = 0;
};

}  // namespace conformance
