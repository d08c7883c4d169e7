#include "usage.hpp"

#include <dirent.h>
#include <malloc.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <thread>

#include "options.hpp"

namespace load {
namespace {

// For memory that is not malloc's. Pages that an allocator keeps make this figure coarse.
constexpr size_t kResidentSlack = 8 << 20;

struct Usage {
  size_t heap, resident, threads, descriptors;
};

size_t entriesOf(const char* path) {
  DIR* folder = opendir(path);
  if (!folder) throw std::runtime_error(std::string("cannot list ") + path);
  size_t count = 0;
  while (const dirent* entry = readdir(folder)) count += entry->d_name[0] != '.' ? 1 : 0;
  closedir(folder);
  return count;
}

Usage measure() {
  malloc_trim(0);
  const struct mallinfo2 heap = mallinfo2();
  size_t mapped = 0, resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  // One descriptor is the listing's own.
  return {heap.uordblks + heap.hblkhd, resident * sysconf(_SC_PAGESIZE),
          entriesOf("/proc/self/task"), entriesOf("/proc/self/fd") - 1};
}

void report(size_t round, const Usage& usage) {
  std::printf("%8zu %10zu %13zu %8zu %12zu\n", round, usage.heap / 1024, usage.resident / 1024,
              usage.threads, usage.descriptors);
  std::fflush(stdout);
}

bool within(const Usage& now, const Usage& limit) {
  return now.heap <= limit.heap && now.resident <= limit.resident && now.threads <= limit.threads &&
         now.descriptors <= limit.descriptors;
}

}  // namespace

bool staysFlat(const Load& load) {
  const Watchdog watchdog;
  const auto measureAfter = [&](size_t rounds) {
    for (size_t i = 0; i < rounds; ++i) {
      Watchdog::renew();
      load.round();
    }
    if (load.settle) load.settle();
    return measure();
  };
  std::printf("   round   heap KiB  resident KiB  threads  descriptors\n");
  Usage now = measureAfter(load.warmUp);
  report(0, now);
  const Usage limit{now.heap + load.heapSlack, now.resident + kResidentSlack, now.threads,
                    now.descriptors};
  for (size_t done = 0; done < load.rounds;) {
    const size_t part = std::min(load.rounds - done, (load.rounds + 4) / 5);
    now = measureAfter(part);
    // A driver's threads free some things late, and its work can end after the round does.
    for (int tries = 0; tries < 200 && !within(now, limit); ++tries) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      now = measureAfter(0);
    }
    report(done += part, now);
  }
  if (within(now, limit)) return true;
  std::printf("The process grew. These were the limits:\n");
  report(load.rounds, limit);
  return false;
}

}  // namespace load
