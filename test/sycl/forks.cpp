// Each case needs a process whose runtime has not started.
#include <sys/wait.h>
#include <unistd.h>

#include <iostream>

#include "support.hpp"

namespace {

void runKernel(sycl::queue& queue) {
  const Usm<int> value(queue, 1);
  queue.single_task([place = value.get()] { *place = 42; }).wait();
  CHECK_EQ(value[0], 42);
}

// The child leaves through exit(), so the runtime shuts down in it. The alarm ends one that hangs.
template <class Body>
void inChild(Body body) {
  std::cout.flush();
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    body();
    std::exit(EXIT_SUCCESS);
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

HIDDEN_TEST(afterTheFirstUse) {
  static sycl::queue queue = inOrderQueue();
  runKernel(queue);
  inChild([] {
    try {
      queue.single_task([] {}).wait();
      std::_Exit(EXIT_FAILURE);
    } catch (const sycl::exception& error) {
      checkContains(error.what(), "UR_RESULT_ERROR_DEVICE_NOT_AVAILABLE");
    }
  });
  runKernel(queue);
}

HIDDEN_TEST(withAChildThatOnlyExits) {
  static sycl::queue queue = inOrderQueue();
  runKernel(queue);
  inChild([] {});
  runKernel(queue);
}

TEST(aChildFromBeforeTheFirstUseHasTheDevice) { harness::runAlone("beforeTheFirstUse"); }

TEST(aLaterChildIsToldWhyItHasNot) {
  checkContains(harness::runAlone("afterTheFirstUse").err, "is a fork of one that had already");
}

TEST(aLaterChildCanExitQuietly) {
  CHECK_EQ(harness::runAlone("withAChildThatOnlyExits").err, "");
  // The harness looks for the adapter in this process too.
  inOrderQueue();
}
