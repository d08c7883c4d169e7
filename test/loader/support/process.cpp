#include "support/process.hpp"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <latch>
#include <thread>

namespace {

class Redirection {
 public:
  explicit Redirection(FILE* stream) : stream_(stream) {
    std::fflush(stream_);
    dup2(file_, fileno(stream_));
  }
  Redirection(const Redirection&) = delete;
  ~Redirection() {
    std::fflush(stream_);
    dup2(original_, fileno(stream_));
    close(original_);
    close(file_);
  }

  Lines lines() const {
    std::fflush(stream_);
    return linesOfFile("/proc/self/fd/" + std::to_string(file_));
  }

 private:
  FILE* stream_;
  int original_ = dup(fileno(stream_));
  int file_ = memfd_create("captured", MFD_CLOEXEC);
};

int statusOf(pid_t child) {
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child) return -1;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

Lines linesOfFile(const std::string& path) {
  Lines lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

Printed capture(const std::function<void()>& work) {
  const Redirection out(stdout);
  const Redirection err(stderr);
  work();
  return {out.lines(), err.lines()};
}

Printed runProgram(Lines command, Lines variables) {
  int status = 0;
  Printed printed = capture([&] {
    const pid_t child = fork();
    if (child == 0) {
      for (std::string& variable : variables) putenv(variable.data());
      std::vector<char*> arguments(command.size() + 1);
      for (size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
      execv(arguments[0], arguments.data());
      std::perror(arguments[0]);
      _exit(127);
    }
    status = statusOf(child);
  });
  printed.status = status;
  return printed;
}

void onThreads(int count, const std::function<void(int)>& work) {
  std::latch start(count);
  std::vector<std::thread> threads(count);
  for (int i = 0; i < count; ++i) {
    threads[i] = std::thread([&, i] {
      start.arrive_and_wait();
      work(i);
    });
  }
  for (std::thread& thread : threads) thread.join();
}

bool inProcesses(int count, const std::function<void(int)>& work) {
  int start[2];
  if (pipe(start) != 0) return false;
  std::fflush(nullptr);
  std::vector<pid_t> children(count);
  for (int i = 0; i < count; ++i) {
    children[i] = fork();
    if (children[i] != 0) continue;
    // The read ends when the parent closes the pipe.
    close(start[1]);
    char unused;
    if (read(start[0], &unused, 1) != 0) _exit(1);
    work(i);
    _exit(0);
  }
  close(start[0]);
  close(start[1]);
  bool normal = true;
  for (const pid_t child : children) normal = statusOf(child) == 0 && normal;
  return normal;
}
