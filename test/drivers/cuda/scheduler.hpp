// Runs the devices' work late, and in the least convenient order that its dependencies allow.
#pragma once

#include <chrono>

#include "objects.hpp"

namespace stand_in {

class Bus;

/// Does a short stretch of work without the lock, and says whether all is done. Throws
/// `ptx::Fault`. A copy of one that has not begun is a fresh run.
using Work = std::function<bool(Bus&)>;

struct Task {
  Ref<Context> context;
  /// Skipped once the context has faulted.
  Work work;
  /// Bookkeeping, done with the lock held even after a fault.
  std::function<void(Task&)> atEnd;
  bool onHost = false;

  bool done = false;
  uint64_t timestamp = 0;

  uint64_t sequence = 0;
  std::chrono::steady_clock::time_point due;
  bool awaited = false;
  bool begun = false;
  bool cancelled = false;
  size_t blockers = 0;
  std::vector<Ref<Task>> predecessors;
  std::vector<Ref<Task>> successors;
};

using Tasks = std::vector<Ref<Task>>;

/// Null entries of `after` are ignored.
Ref<Task> submit(Task task, const Tasks& after);

/// These three release the lock while they wait.
void await(const Tasks& tasks);
void drain(const Context& context);
/// Returns once nothing holds a pointer that it got from the address space before the call.
void awaitStretch();

/// Keeps the work of faulted contexts from running once their faults are cleared.
void cancelLostWork();

uint64_t deviceNanoseconds();
/// A reading of the device clock, at least a microsecond after the previous one.
uint64_t nextTimestamp();
void advanceClock(uint64_t nanoseconds);

}  // namespace stand_in
