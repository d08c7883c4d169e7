#include "base/log/output.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "base/os/undisturbed.hpp"
#include "base/text.hpp"

namespace urchin::log {
namespace {

uint32_t mpiRank() {
  for (const char* name : {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "PALS_RANKID",
                           "MV2_COMM_WORLD_RANK", "SLURM_PROCID"}) {
    const char* value = secure_getenv(name);
    if (const auto rank = parseNumber(value ? value : "")) return *rank;
  }
  return 0;
}

Status cannotWrite(const std::string& path, int error) {
  return fail(UR_RESULT_ERROR_INVALID_VALUE, "cannot write to {}: {}", quote(path),
              std::strerror(error));
}

}  // namespace

std::string expandPath(std::string_view pattern, int process) {
  std::string path;
  for (size_t i = 0; i < pattern.size(); ++i) {
    const std::string_view pair = pattern.substr(i, 2);
    if (pair == "%p") {
      path += std::to_string(process);
    } else if (pair == "%r") {
      path += std::to_string(mpiRank());
    } else {
      path += pattern[i];
    }
    if (pair == "%p" || pair == "%r" || pair == "%%") ++i;
  }
  return path;
}

Output::~Output() {
  if (owned_) close(descriptor_);
}

Result<std::shared_ptr<Output>> Output::open(std::string_view path) {
  const std::string name = expandPath(path, getpid());
  auto output = std::make_shared<Output>(-1);
  // O_NONBLOCK keeps a named pipe that nobody reads from stopping the program.
  output->descriptor_ =
      ::open(name.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666);
  if (output->descriptor_ < 0) return cannotWrite(name, errno);
  output->owned_ = true;
  output->pattern_ = path;
  output->process_ = getpid();
  return output;
}

Status Output::check(std::string_view path) {
  const std::string name = expandPath(path, getpid());
  if (access((name + "/").c_str(), F_OK) == 0) return cannotWrite(name, EISDIR);
  const std::string folder = name.substr(0, name.rfind('/') + 1) + ".";
  if (access(name.c_str(), W_OK) == 0 || (errno == ENOENT && access(folder.c_str(), W_OK) == 0))
    return {};
  return cannotWrite(name, errno);
}

bool Output::isStderr() const { return !owned_ && descriptor_ == STDERR_FILENO; }

void Output::followFork() {
  if (pattern_.find("%p") == pattern_.npos || process_ == getpid()) return;
  process_ = getpid();
  if (auto own = open(pattern_); own.ok()) std::swap(descriptor_, (*own)->descriptor_);
}

void Output::writeLine(std::string text) {
  WriteSignalGuard guard;
  text += '\n';
  // A pipe or a terminal may take a long record in parts. stdio's lock keeps them together, and
  // unlike a lock of ours it is shared by all our libraries and is reset in a forked child.
  FILE* stream = !owned_ && descriptor_ == STDOUT_FILENO ? stdout : stderr;
  flockfile(stream);
  const std::unique_ptr<FILE, void (*)(FILE*)> unlock(stream, funlockfile);
  if (owned_) followFork();
  // Flush the program's own buffered output, so that it appears before this record.
  if (!owned_ && fflush_unlocked(stream) != 0) guard.noteFailure(errno);
  for (std::string_view rest = text; !rest.empty();) {
    const ssize_t written = write(descriptor_, rest.data(), rest.size());
    if (written > 0) {
      rest.remove_prefix(written);
    } else if (written < 0 && errno == EAGAIN) {
      pollfd writable{descriptor_, POLLOUT, 0};
      poll(&writable, 1, -1);
    } else if (written == 0 || errno != EINTR) {
      const int error = written == 0 ? EIO : errno;
      guard.noteFailure(error);
      if (owned_ && !std::exchange(failed_, true)) {
        Output(STDERR_FILENO)
            .writeLine(
                format("urchin: {}; records are being lost",
                       cannotWrite(expandPath(pattern_, getpid()), error).failure().message));
      }
      break;
    }
  }
}

}  // namespace urchin::log
