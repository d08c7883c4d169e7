// What the library exports: the controls, and the two functions of libc that it replaces.
#include <fcntl.h>
#include <linux/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdarg>
#include <string_view>

#include "card.hpp"
#include "fake_xe.h"

using fake_xe::Card;

namespace {

constexpr std::string_view kRenderNode = "/dev/dri/renderD";
constexpr long kFirstRenderNode = 128;

std::atomic<uint64_t> submitMicroseconds = 0;

[[gnu::destructor]] void printStatistics() {
  if (fake_xe::settings().statistics) fake_xe::printCounts();
}

}  // namespace

uint64_t fake_xe_count(const char* name) {
  const std::lock_guard lock(Card::instance().mutex());
  return fake_xe::countNamed(name);
}

uint64_t fake_xe_unflushed_kernels() {
  const std::lock_guard lock(Card::instance().mutex());
  return fake_xe::kernelsSinceL3Flush();
}

int fake_xe_is_bound(const void* address) {
  return Card::instance().isBound(reinterpret_cast<uint64_t>(address));
}

void fake_xe_set_kernel_us(uint64_t microseconds) {
  Card::instance().setKernelMicroseconds(microseconds);
}

void fake_xe_set_submit_us(uint64_t microseconds) { submitMicroseconds = microseconds; }

int fake_xe_play() { return Card::instance().advanceEngines(); }

// The names differ from the symbols, since libc's headers may define `open` inline.
[[gnu::visibility("default")]] int replacedOpen(const char* path, int flags, ...) asm("open");
[[gnu::visibility("default")]] int replacedIoctl(int file, unsigned long request,
                                                 void* argument) asm("ioctl");

int replacedOpen(const char* path, int flags, ...) {
  if (std::string_view(path).starts_with(kRenderNode)) {
    if (std::atol(path + kRenderNode.size()) - kFirstRenderNode < fake_xe::settings().cards)
      return Card::instance().open();
    // The machine's own GPUs stay hidden.
    errno = ENOENT;
    return -1;
  }
  va_list rest;
  va_start(rest, flags);
  const bool creates = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE;
  const mode_t mode = creates ? va_arg(rest, mode_t) : 0;
  va_end(rest);
  return static_cast<int>(syscall(SYS_openat, AT_FDCWD, path, flags, mode));
}

int replacedIoctl(int file, unsigned long request, void* argument) {
  if (_IOC_TYPE(request) != fake_xe::uapi::kDrm || !Card::instance().owns(file))
    return static_cast<int>(syscall(SYS_ioctl, file, request, argument));
  const int error = Card::instance().serve(_IOC_NR(request), argument);
  if (_IOC_NR(request) == fake_xe::uapi::kSubmit && submitMicroseconds != 0)
    usleep(submitMicroseconds);
  if (error == 0) return 0;
  errno = error;
  return -1;
}
