// Runs small workloads, and prints what each asked of the GPU and of the kernel driver. A line has
// the workload, a tab, the figure's name, a tab and its value.
//   urchin-real-workloads in-order|out-of-order
#include <cinttypes>
#include <cstdio>
#include <map>
#include <string_view>

#include "commands.hpp"

namespace {

/// Each round ends with one wait.
constexpr int kRounds = 20;
constexpr int kCommands = 8;

class Workloads {
 public:
  explicit Workloads(ur_queue_flags_t flags) : flags_(flags) {}

  void launches() {
    for (int i = 0; i < kCommands; ++i) launch(queue_, kernel_);
    check(urQueueFinish(queue_));
  }

  void launchAndWait() { chain(queue_, queue_, 1); }
  void chainOfEvents() { chain(queue_, queue_, kCommands); }
  void chainOverTwoQueues() { chain(queue_, second_, kCommands); }
  void profiledChain() { chain(profiling_, profiling_, kCommands); }
  void smallRoundTrip() { roundTrip(kKibibyte); }
  void largeRoundTrip() { roundTrip(kLargeCopy); }

  void temporaryMemory() {
    void* temporary = gpu_.deviceMemoryToFree(64 * kKibibyte);
    fill(queue_, temporary, 64 * kKibibyte);
    check(urQueueFinish(queue_));
    check(urUSMFree(gpu_.context, temporary));
  }

 private:
  /// Launches that take turns on the queues, each after the one before.
  void chain(ur_queue_handle_t even, ur_queue_handle_t odd, int length) {
    std::vector<ur_event_handle_t> events(length);
    for (int i = 0; i < length; ++i)
      launch(i % 2 == 0 ? even : odd, kernel_, &events[i], i == 0 ? nullptr : events[i - 1]);
    waitForLast(events);
  }

  void roundTrip(size_t size) {
    std::vector<ur_event_handle_t> events(3);
    copy(queue_, onDevice_, onHost_, size, &events[0]);
    launch(queue_, kernel_, &events[1], events[0]);
    copy(queue_, onHost_, onDevice_, size, &events[2], events[1]);
    waitForLast(events);
  }

  static void waitForLast(const std::vector<ur_event_handle_t>& events) {
    check(urEventWait(1, &events.back()));
    for (ur_event_handle_t event : events) check(urEventRelease(event));
  }

  Gpu gpu_;
  ur_queue_flags_t flags_;
  ur_queue_handle_t queue_ = gpu_.makeQueue(flags_), second_ = gpu_.makeQueue(flags_);
  ur_queue_handle_t profiling_ = gpu_.makeQueue(flags_ | kProfiling);
  void* onDevice_ = gpu_.deviceMemory(kLargeCopy);
  void* onHost_ = gpu_.hostMemory(kLargeCopy);
  ur_kernel_handle_t kernel_ = kernelThatWrites(gpu_, onDevice_);
};

using Figures = std::map<std::string, uint64_t>;

Figures counters() {
  return {
      {"flushes", fake_xe_count("pipe control with L3 flush")},
      {"semaphores", fake_xe_count("semaphore")},
      {"submissions", fake_xe_count("ioctl: submit")},
      {"buffer objects", fake_xe_count("ioctl: create")},
      {"binds", fake_xe_count("ioctl: bind") + fake_xe_count("ioctl: bind host pointer")},
      {"exec queues", fake_xe_count("ioctl: create queue")},
      {"commands", endedKernels() + fake_xe_count("copy-engine command")},
  };
}

void print(const char* workload, const Figures& figures) {
  for (const auto& [name, value] : figures)
    std::printf("%s\t%s\t%" PRIu64 "\n", workload, name.c_str(), value);
}

void measure(Workloads& workloads, const char* name, void (Workloads::*round)()) {
  for (int i = 0; i < kRounds; ++i) (workloads.*round)();
  letEnginesRun();
  const Figures before = counters();
  uint64_t unflushedWaits = 0;
  for (int i = 0; i < kRounds; ++i) {
    (workloads.*round)();
    unflushedWaits += fake_xe_unflushed_kernels() != 0;
  }
  letEnginesRun();
  Figures figures = counters();
  for (auto& [figure, value] : figures) value -= before.at(figure);
  figures["waits"] = kRounds;
  figures["unflushed waits"] = unflushedWaits;
  print(name, figures);
}

}  // namespace

int main(int count, char** arguments) {
  Workloads workloads(count > 1 && std::string_view(arguments[1]) == "out-of-order" ? kOutOfOrder
                                                                                    : 0);
  // A runtime may leave out a wait for a kernel that has ended, so none ends before the next
  // begins.
  fake_xe_set_kernel_us(1000);
  measure(workloads, "launches", &Workloads::launches);
  measure(workloads, "launch and wait", &Workloads::launchAndWait);
  measure(workloads, "chain of events", &Workloads::chainOfEvents);
  measure(workloads, "chain over two queues", &Workloads::chainOverTwoQueues);
  measure(workloads, "profiled chain", &Workloads::profiledChain);
  measure(workloads, "small round trip", &Workloads::smallRoundTrip);
  measure(workloads, "large round trip", &Workloads::largeRoundTrip);
  measure(workloads, "temporary memory", &Workloads::temporaryMemory);
  print("whole process", counters());
}
