// Each case needs a process whose runtime has not started.
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <iostream>

#include "support.hpp"

namespace {

void runKernel(sycl::queue& queue) {
  const Usm<int> value(queue, 1);
  queue.single_task([place = value.get()] { *place = 42; }).wait();
  CHECK_DATA_EQ(value[0], 42);
}

// Of the drivers in these tests, only Intel's for CPUs goes on in a child.
bool survivesFork() {
  const sycl::device device;
  return device.is_cpu() &&
         device.get_platform().get_info<sycl::info::platform::vendor>().starts_with("Intel");
}

// Two independent kernels and one that needs both, none of which is waited for by itself. Then a
// kernel behind a barrier.
void runGraph(sycl::queue& queue) {
  const Usm<int> values(queue, 3);
  int* const data = values.get();
  const sycl::event first = queue.single_task([=] { data[0] = 40; });
  const sycl::event second = queue.single_task([=] { data[1] = 2; });
  queue.single_task({first, second}, [=] { data[2] = data[0] + data[1]; }).wait();
  CHECK_DATA_EQ(values[2], 42);
  queue.single_task([=] { data[0] = 6; });
  queue.ext_oneapi_submit_barrier();
  queue.single_task([=] { data[2] = data[0] * 9; }).wait();
  CHECK_DATA_EQ(values[2], 54);
  queue.wait();
}

void checkRunsOrIsRefused(bool runs, void (*use)()) {
  if (runs) return use();
  try {
    use();
  } catch (const sycl::exception& error) {
    return checkContains(error.what(), "UR_RESULT_ERROR_DEVICE_NOT_AVAILABLE");
  }
  std::_Exit(EXIT_FAILURE);
}

// By default the child leaves through exit(), so the runtime shuts down in it. The alarm ends one
// that hangs.
template <class Body>
void inChild(Body body, void (*leave)(int) = std::exit) {
  std::cout.flush();
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    body();
    leave(EXIT_SUCCESS);
  }
  int status = -1;
  CHECK_EQ(waitpid(child, &status, 0), child);
  CHECK_EQ(status, 0);
}

}  // namespace

HIDDEN_TEST(beforeTheFirstUse) {
  const auto use = [] {
    sycl::queue queue = inOrderQueue();
    runKernel(queue);
  };
  inChild(use);
  use();
}

HIDDEN_TEST(afterListing) {
  inChild([runs = survivesFork()] {
    checkRunsOrIsRefused(runs, [] {
      sycl::queue queue;
      runGraph(queue);
    });
  });
}

HIDDEN_TEST(afterTheFirstUse) {
  static sycl::queue inOrder = inOrderQueue();
  static sycl::queue outOfOrder;
  runKernel(inOrder);
  inOrder.wait();
  runGraph(outOfOrder);
  inChild([runs = survivesFork()] {
    checkRunsOrIsRefused(runs, [] {
      inOrder.single_task([] {}).wait();
      runGraph(inOrder);
      runGraph(outOfOrder);
    });
  });
  runKernel(inOrder);
}

HIDDEN_TEST(withAKernelRunning) {
  static sycl::queue busy;
  static sycl::queue idle = inOrderQueue();
  static const Usm<int> flags(idle, 2, sycl::usm::alloc::host);
  static void* older = sycl::malloc_device(64, idle);
  busy.single_task([address = reinterpret_cast<std::uintptr_t>(flags.get())] {
    auto* words = reinterpret_cast<volatile int*>(address);
    for (words[1] = 1; words[0] == 0;) {
    }
  });
  busy.single_task(busy.ext_oneapi_submit_barrier(), [] {});
  while (std::atomic_ref(flags[1]).load() == 0 && harness::judgingData()) std::this_thread::yield();
  const auto use = [runs = survivesFork()] {
    checkRunsOrIsRefused(runs, [] {
      sycl::queue fresh;
      runGraph(fresh);
      runKernel(idle);
      // The parent's kernel never ends here, so it must not hold a block back.
      sycl::free(older, idle);
      CHECK(sycl::malloc_device(64, idle) == older);
      sycl::free(older, idle);
    });
  };
  // A test driver that runs its kernels on Intel's CPU driver would wait for this one at exit.
  const auto leave = survivesFork() ? std::exit : std::_Exit;
  inChild(use, leave);
  inChild([] {}, leave);
  std::atomic_ref(flags[0]).store(1);
  busy.wait();
  sycl::free(older, idle);
}

HIDDEN_TEST(withAChildThatOnlyExits) {
  static sycl::queue queue = inOrderQueue();
  runKernel(queue);
  inChild([] {});
  runKernel(queue);
}

HIDDEN_TEST(afterUsingTwoPlatforms) {
  const auto isFrom = [](const char* vendor) {
    return [vendor](const sycl::device& device) {
      return device.get_platform().get_info<sycl::info::platform::vendor>().starts_with(vendor)
                 ? 1
                 : -1;
    };
  };
  static sycl::queue kept(isFrom("Intel")), lost(isFrom("The pocl"));
  runGraph(kept);
  runGraph(lost);
  const auto use = [] {
    checkRunsOrIsRefused(false, [] { lost.wait(); });
    runGraph(kept);
  };
  inChild(use, std::_Exit);
  runGraph(lost);
}

// For a configuration with both Intel's CPU driver and PoCL.
HIDDEN_TEST(aChildKeepsOnePlatformAndIsToldOfTheOther) {
  checkContains(harness::runAlone("afterUsingTwoPlatforms").err, "which does not survive a fork");
  // The harness looks for the adapter in this process too.
  inOrderQueue();
}

TEST(aChildFromBeforeTheFirstUseHasTheDevice) {
  harness::runAlone("beforeTheFirstUse");
  // The harness looks for the adapter in this process too.
  inOrderQueue();
}

TEST(aLaterChildHasTheDeviceOrIsToldWhyNot) {
  for (const char* name : {"afterListing", "afterTheFirstUse", "withAKernelRunning"}) {
    const std::string errors = harness::runAlone(name).err;
    if (survivesFork()) {
      CHECK_EQ(errors, "");
    } else {
      checkContains(errors, "is a fork of one that had already");
    }
  }
}

TEST(aLaterChildCanExitQuietly) {
  CHECK_EQ(harness::runAlone("withAChildThatOnlyExits").err, "");
  // The harness looks for the adapter in this process too.
  inOrderQueue();
}
