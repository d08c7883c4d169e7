// Processes that end with work pending. The work must finish, and its output must appear.
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <future>
#include <optional>

#include "support.hpp"

namespace {

constexpr int kLaunches = 20;

sycl::event leaveWork(sycl::queue queue) {
  auto* words = sycl::malloc_device<std::uint32_t>(kLaunches, queue);
  std::vector<sycl::event> all;
  for (int i = 0; i < kLaunches; ++i) {
    SlowHash hash;
    hash.steps /= kLaunches;
    all.push_back(queue.single_task([=] { words[i] = hash(i); }));
  }
  return queue.single_task(
      all, [] { sycl::ext::oneapi::experimental::printf("the last ran: %d\n", 42); });
}

// A driver that compiles on its own thread registers exit handlers after the last submission, as
// this does, and they destroy what the work needs.
void leaveWorkBeforeAHandler(sycl::queue queue) {
  static const sycl::event* last = nullptr;
  last = new sycl::event(leaveWork(std::move(queue)));
  const auto expectEnded = [] {
    using Status = sycl::info::event_command_status;
    if (last->get_info<sycl::info::event::command_execution_status>() != Status::complete) {
      std::fputs("an exit handler ran before the work had ended\n", stderr);
      std::_Exit(EXIT_FAILURE);
    }
    delete last;
  };
  CHECK_EQ(std::atexit(expectEnded), 0);
}

// It is older than the runtime, so its destructor runs after the runtime's exit handlers.
struct Stopper {
  ~Stopper() {
    if (flag == nullptr || !queue) return;
    std::atomic_ref(*flag).store(1);
    queue->wait();
  }
  std::optional<sycl::queue> queue;
  int* flag = nullptr;
} stopper;

void leaveEndlessKernel() {
  sycl::queue queue = stopper.queue.emplace(inOrderQueue());
  int* flag = stopper.flag = sycl::malloc_host<int>(1, queue);
  *flag = 0;
  queue.single_task([=] {
    while (*static_cast<volatile int*>(flag) == 0) {
    }
  });
  queue.memset(flag, 0, sizeof *flag);
}

}  // namespace

HIDDEN_TEST(onADefaultQueue) { leaveWork(sycl::queue()); }

HIDDEN_TEST(onAnInOrderQueue) { leaveWork(inOrderQueue()); }

HIDDEN_TEST(onAQueueThatIsNeverReleased) {
  const sycl::queue queue;
  leaveWork(queue);
  std::exit(EXIT_SUCCESS);
}

HIDDEN_TEST(fromAnotherThread) {
  std::thread([] { leaveWork(sycl::queue()); }).join();
}

HIDDEN_TEST(onTheMainThreadsQueue) { std::thread(leaveWorkBeforeAHandler, sycl::queue()).join(); }

HIDDEN_TEST(withNoCallFromTheMainThread) {
  std::thread([] { leaveWorkBeforeAHandler(sycl::queue()); }).join();
}

HIDDEN_TEST(fromAnExitHandler) {
  static const sycl::queue queue;
  leaveWork(queue);
  CHECK_EQ(std::atexit([] { leaveWork(sycl::queue(queue.get_context(), queue.get_device())); }), 0);
}

HIDDEN_TEST(untilAGlobalStopsIt) { leaveEndlessKernel(); }

HIDDEN_TEST(untilAGlobalStopsItInAForkedChild) {
  CHECK(!sycl::device::get_devices().empty());
  if (fork() == 0) {
    alarm(60);
    leaveEndlessKernel();
    std::exit(EXIT_SUCCESS);
  }
  int status = -1;
  wait(&status);
  CHECK_EQ(status, 0);
}

// For Intel's CPU driver only, since others shut down before that destructor.
HIDDEN_TEST(aLateDestructorMayStopAKernel) {
  CHECK(sycl::device().is_cpu());
  for (const char* name : {"untilAGlobalStopsIt", "untilAGlobalStopsItInAForkedChild"})
    checkContains(harness::runAlone(name).err, "no command has ended");
}

TEST(workOfOtherThreadsEndsBeforeAnyExitHandler) {
  const sycl::device loadsTheAdapterThatTheHarnessChecks;
  CHECK_EQ(harness::runAlone("onTheMainThreadsQueue").err, "");
  // Under Intel's loader, no code of Urchin's would ever run on the main thread.
  if (dlsym(RTLD_DEFAULT, "urchinPrepareSycl"))
    CHECK_EQ(harness::runAlone("withNoCallFromTheMainThread").err, "");
}

// More processes than cores run at once, so each is on a loaded machine.
TEST(pendingWorkFinishes) {
  const sycl::device loadsTheAdapterThatTheHarnessChecks;
  const std::string cases[] = {"onADefaultQueue", "onAnInOrderQueue", "onAQueueThatIsNeverReleased",
                               "fromAnotherThread", "fromAnExitHandler"};
  const char* given = std::getenv("URCHIN_TEST_EXITS");
  const std::size_t runs = given ? std::stoul(given) : std::size(cases);
  std::atomic<std::size_t> next = 0;
  const auto runSome = [&] {
    for (std::size_t run = 0; (run = next++) < runs;) {
      const std::string& name = cases[run % std::size(cases)];
      const auto [out, err] = harness::runAlone(name);
      CHECK_EQ(err, "");
      if (!harness::judgingData()) continue;
      const std::size_t first = out.find("the last ran: 42\n");
      if (first == std::string::npos)
        harness::fail((name + " printed only:\n").append(out).append(err));
      if (name == "fromAnExitHandler") checkContains(out.substr(first + 1), "the last ran: 42\n");
    }
  };
  std::vector<std::future<void>> runners(std::min(2 * std::thread::hardware_concurrency(), 16U));
  for (auto& runner : runners) runner = std::async(std::launch::async, runSome);
  for (auto& runner : runners) runner.get();
}
