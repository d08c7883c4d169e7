// Work before main() and after it. Exit handlers run in reverse, so those that were registered
// before the runtime started run after any static object of the loader or adapter is gone.
#include <cstdlib>

#include "support.hpp"

namespace {

// What a program keeps in a global: made in main(), used and released on the way out.
struct State {
  sycl::queue queue = inOrderQueue();
  Usm<std::uint32_t> value{queue, 1};
  std::uint32_t* onDevice = sycl::malloc_device<std::uint32_t>(1, queue);
  sycl::buffer<int> buffer{64};
  sycl::event last;

  ~State() { sycl::free(onDevice, queue); }
};

State* state = nullptr;

void checkWorks(sycl::queue& queue, std::uint32_t seed) {
  Usm<std::uint32_t> value(queue, 1, sycl::usm::alloc::device);
  produceSlowly(queue, value.get(), seed).wait();
  CHECK_DATA_EQ(value.read()[0], slowHash(seed));
  harness::checkLibraries();
}

// NVIDIA's driver shuts down before older globals and handlers, and takes its memory with it.
bool hasShutDown(const sycl::queue& queue) {
  return queue.get_backend() == sycl::backend::ext_oneapi_cuda;
}

// Intel's CPU driver crashes on a launch once its own static objects are gone, under any runtime.
void checkTransfersWork(sycl::queue& queue, std::uint32_t seed) {
  harness::checkLibraries();
  if (hasShutDown(queue)) return;
  Usm<std::uint32_t> value(queue, 1, sycl::usm::alloc::device);
  queue.memcpy(value.get(), &seed, sizeof seed).wait();
  CHECK_DATA_EQ(value.read()[0], seed);
}

// main() has returned its status already.
void runLate(std::string_view name, void (*body)()) {
  if (!harness::run(name, body)) std::_Exit(EXIT_FAILURE);
}

struct DestroyedLast {
  ~DestroyedLast() {
    runLate("destructorOlderThanTheRuntime", [] {
      CHECK(state != nullptr);
      const std::unique_ptr<State> owned(state);
      state->last.wait();
      CHECK(isComplete(state->last));
      state->queue.wait();
      if (!hasShutDown(state->queue)) CHECK_DATA_EQ(state->value[0], slowHash(7));
      checkTransfersWork(state->queue, 3);
    });
  }
};

[[maybe_unused]] const DestroyedLast destroyedLast;

const int earlyHandlerStatus = std::atexit([] {
  runLate("handlerOlderThanTheRuntime", [] {
    // libsycl has dropped its default context by now.
    CHECK(state != nullptr);
    DrainedQueue queue(state->queue.get_context(), state->queue.get_device());
    checkTransfersWork(queue, 2);
  });
});

// Starts the runtime before main(). No kernel can run yet, as the program's device code may not
// have been registered.
struct StartsTheRuntime {
  DrainedQueue queue;
  Usm<int> value{queue, 1};

  StartsTheRuntime() { queue.fill(value.get(), 42, 1).wait(); }
  ~StartsTheRuntime();
} global;

StartsTheRuntime::~StartsTheRuntime() {
  runLate("destructorOfAGlobalQueue", [] { checkWorks(global.queue, 1); });
}

}  // namespace

TEST(leavesWorkForTheWayOut) {
  CHECK_DATA_EQ(global.value[0], 42);
  CHECK_EQ(earlyHandlerStatus, 0);
  state = new State;
  checkWorks(state->queue, 5);
  const int status = std::atexit([] {
    runLate("handlerFromMain", [] {
      checkWorks(state->queue, 4);
      // Left running for a later destructor to wait for.
      state->queue.submit([](sycl::handler& handler) {
        handler.fill(sycl::accessor(state->buffer, handler, sycl::write_only, sycl::no_init), 2);
      });
      state->last = produceSlowly(state->queue, state->value.get(), 7);
    });
  });
  CHECK_EQ(status, 0);
}
