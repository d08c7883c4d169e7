#include "supervisor/supervisor.h"

#include <algorithm>
#include <iostream>
#include <utility>

#include "supervisor/process.h"
#include "supervisor/worker.h"

namespace conformance {
namespace {

// A GPU may need a moment to recover from a crash, so a worker that starts no case is not the last.
constexpr int kMostIdleWorkers = 3;

// What the journal has said of one worker.
struct Progress {
  bool discovered = false;
  bool startedACase = false;
  bool failedACase = false;
  bool retired = false;
  std::optional<std::string> running;
  std::optional<int> returned;
};

class Supervisor {
 public:
  Supervisor(int argc, char** argv, const SupervisorOptions& options)
      : argc_(argc), argv_(argv), options_(options), watcher_(options.limitSeconds) {}

  int run() {
    for (int idleWorkers = 0;;) {
      Progress worker;
      const Ending ending = runWorker(worker);
      if (ending.kind == Ending::kInterrupted) interrupt(ending, worker);
      // The worker has printed a listing, or why it found no device.
      if (roundsStarted_ == 0 && returnedInOrder(worker, ending)) return ending.number;

      judge(worker, ending);
      if (roundsStarted_ == 0 || (options_.failFast && failed())) break;
      if (pending_.empty() && roundsStarted_ == rounds_) break;
      idleWorkers = worker.startedACase ? 0 : idleWorkers + 1;
      if (idleWorkers == kMostIdleWorkers) {
        for (const std::string& name : std::exchange(pending_, {}))
          lose(name, "not run, as new workers did not find its device");
        break;
      }
    }
    conclude();
    return failed();
  }

 private:
  static bool returnedInOrder(const Progress& worker, const Ending& ending) {
    return ending.kind == Ending::kExited && worker.returned == ending.number;
  }

  Ending runWorker(Progress& worker) {
    const Assignment assignment{roundsStarted_, pending_};
    const bool resumes = !pending_.empty();
    Journal journal;
    const auto takeEntries = [&] {
      bool any = false;
      for (; const std::optional<Entry> entry = journal.read(); any = true)
        take(*entry, resumes, worker);
      return any;
    };
    return watcher_.run([&] { work(argc_, argv_, assignment, journal); }, takeEntries);
  }

  void take(const Entry& entry, bool resumes, Progress& worker) {
    const std::string& name = entry.outcome.name;
    switch (entry.kind) {
      case Entry::kRound:
        worker.discovered = true;
        rounds_ = entry.number;
        if (!resumes) ++roundsStarted_;
        break;
      case Entry::kPlanned:
        if (!resumes) pending_.push_back(name);
        break;
      case Entry::kStarted:
        worker.startedACase = true;
        worker.running = name;
        std::erase(pending_, name);
        break;
      case Entry::kEnded:
        worker.running.reset();
        worker.failedACase |= entry.outcome.failed();
        outcomes_.push_back(entry.outcome);
        break;
      case Entry::kRetired: worker.retired = true; break;
      case Entry::kReturned: worker.returned = entry.number; break;
    }
  }

  // Records the failure, if any, that ended a worker.
  void judge(const Progress& worker, const Ending& ending) {
    if (worker.retired) return;
    if (worker.running) return lose(*worker.running, ending.describe());
    if (!worker.discovered) return lose("Worker.Discovery", ending.describe());
    if (!worker.returned && !pending_.empty())
      return lose("Worker.BetweenCases", ending.describe());
    if (!returnedInOrder(worker, ending) || ending.number != int{worker.failedACase})
      lose("Worker.Exit", ending.describe());
  }

  void lose(const std::string& name, const std::string& cause) {
    std::cout << "[  FAILED  ] " << name << " (" << cause << ")\n" << std::flush;
    outcomes_.push_back({name, Outcome::kLost, cause});
  }

  [[noreturn]] void interrupt(const Ending& ending, const Progress& worker) {
    std::cout << "\n";
    lose(worker.running.value_or("Worker.Run"), ending.describe());
    conclude();
    watcher_.passOn(ending.number);
  }

  void conclude() const {
    printSummary(outcomes_);
    if (!pending_.empty()) std::cout << "  " << pending_.size() << " not run\n" << std::flush;
    options_.report.write(outcomes_);
  }

  bool failed() const { return std::ranges::any_of(outcomes_, &Outcome::failed); }

  int argc_;
  char** argv_;
  const SupervisorOptions& options_;
  Watcher watcher_;
  int rounds_ = 0;
  int roundsStarted_ = 0;
  std::vector<std::string> pending_;  // The current round's cases that have not started.
  std::vector<Outcome> outcomes_;
};

}  // namespace

int supervise(int argc, char** argv, const SupervisorOptions& options) {
  return Supervisor(argc, argv, options).run();
}

}  // namespace conformance
