#include "tools/doctor/child.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <thread>
#include <utility>

#include "base/message.hpp"
#include "tools/error.hpp"

namespace urchin::tools::doctor {
namespace {

using Clock = std::chrono::steady_clock;

/// A file of bounded size in memory. Unlike a pipe, it blocks neither side.
class Capture {
 public:
  Capture() : file_(memfd_create("doctor", MFD_CLOEXEC | MFD_ALLOW_SEALING)) {
    if (file_ < 0 || ftruncate(file_, 1 << 22) != 0 || fcntl(file_, F_ADD_SEALS, F_SEAL_GROW) != 0)
      throw Error(format("cannot make a file in memory: {}", std::strerror(errno)));
  }
  Capture(const Capture&) = delete;
  ~Capture() { close(file_); }

  int file() const { return file_; }
  off_t size() const { return lseek(file_, 0, SEEK_CUR); }
  std::string bytes() const {
    std::string bytes(size(), '\0');
    bytes.resize(std::max<ssize_t>(0, pread(file_, bytes.data(), bytes.size(), 0)));
    return bytes;
  }

 private:
  int file_;
};

std::vector<std::string> environmentWith(const Variables& changes) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry; ++entry) {
    if (!changes.contains({*entry, std::strcspn(*entry, "=")})) entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : changes) entries.push_back(format("{}={}", name, value));
  return entries;
}

std::vector<char*> pointersTo(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  return pointers;
}

pid_t spawn(std::vector<std::string>& words, const Variables& changes, int output, int results) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&actions, results, kResultsFile);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  // A group of its own, so that what a driver starts is killed with it.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  auto environment = environmentWith(changes);
  pid_t child = 0;
  const int code = posix_spawn(&child, words[0].c_str(), &actions, &attributes,
                               pointersTo(words).data(), pointersTo(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (code != 0) throw Error(format("cannot start {}: {}", words[0], std::strerror(code)));
  return child;
}

bool awaitEnd(pid_t child, const Capture& results, Seconds timeout, int& status) {
  auto lastNews = Clock::now();
  for (off_t seen = 0; waitpid(child, &status, WNOHANG) == 0;) {
    if (const off_t size = results.size(); size != std::exchange(seen, size))
      lastNews = Clock::now();
    if (Clock::now() - lastNews > timeout) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

}  // namespace

ChildOutcome runChild(std::vector<std::string> words, const Variables& changes, Seconds timeout) {
  const Capture output;
  const Capture results;
  const pid_t child = spawn(words, changes, output.file(), results.file());
  ChildOutcome outcome;
  outcome.timedOut = !awaitEnd(child, results, timeout, outcome.status);
  if (outcome.timedOut) {
    kill(-child, SIGKILL);
    // One that is stuck in a kernel driver may never end.
    awaitEnd(child, results, Seconds(1), outcome.status);
  }
  outcome.results = results.bytes();
  outcome.output = output.bytes();
  return outcome;
}

}  // namespace urchin::tools::doctor
