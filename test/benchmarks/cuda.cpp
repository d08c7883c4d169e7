// What the CUDA adapter adds to a command: the same work through the UR API and through the
// driver's own, on the first GPU. Every case checks that all of its work was done.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <vector>

#include "cuda_sides.hpp"

namespace {

// Few enough that the driver does not make the host wait for room in a stream.
constexpr int kBatch = 200;
constexpr size_t kLarge = size_t{16} << 20;

template <class Api>
Api& cleared() {
  static Api api;
  api.clear();
  api.wait();
  return api;
}

// Times what the host spends in step(). The device catches up between batches, off the clock.
template <class Api, class Step>
void measure(benchmark::State& state, Api& api, Step step) {
  while (state.KeepRunningBatch(kBatch)) {
    for (int i = 0; i < kBatch; ++i) step();
    state.PauseTiming();
    api.wait();
    state.ResumeTiming();
  }
}

void checkCount(uint32_t count, int64_t expected) {
  if (count != expected)
    quit("the device counted " + std::to_string(count) + ", not " + std::to_string(expected));
}

template <class Api>
void launch(benchmark::State& state) {
  Api& api = cleared<Api>();
  measure(state, api, [&] { api.launch(); });
  checkCount(api.read()[0][0], state.iterations());
}

template <class Api>
void launchWithEvent(benchmark::State& state) {
  Api& api = cleared<Api>();
  measure(state, api, [&] { api.launchWithEvent(); });
  checkCount(api.read()[0][0], state.iterations());
}

template <class Api>
void launchAndWait(benchmark::State& state) {
  Api& api = cleared<Api>();
  measure(state, api, [&] {
    api.launch();
    api.wait();
  });
  checkCount(api.read()[0][0], state.iterations());
}

template <class Api>
void copy64Bytes(benchmark::State& state) {
  Api& api = cleared<Api>();
  api.launch();
  measure(state, api, [&] { api.copy(); });
  checkCount(api.read()[1][0], 1);
}

template <class Api>
void replayGraphAndWait(benchmark::State& state) {
  Api& api = cleared<Api>();
  measure(state, api, [&] {
    api.replay();
    api.wait();
  });
  checkCount(api.read()[0][0], state.iterations() * kGraphKernels);
}

template <class Api>
void buildAndRunGraph(benchmark::State& state) {
  Api& api = cleared<Api>();
  while (state.KeepRunning()) api.buildAndRunGraph();
  checkCount(api.read()[0][0], state.iterations() * kGraphKernels);
}

template <class Api>
void allocateAndFree1MiB(benchmark::State& state) {
  Api& api = cleared<Api>();
  while (state.KeepRunning()) api.free(Place::Device, api.allocate(Place::Device, 1 << 20));
}

template <class Api>
void allocateAndFreeInOrder(benchmark::State& state) {
  Api& api = cleared<Api>();
  measure(state, api, [&] { api.allocateAndFreeInOrder(1 << 20); });
}

// Three kinds of memory of `kLarge` bytes. Each word of the first three is `kWord`.
template <class Api>
struct Large {
  static constexpr uint32_t kWord = 0x01020304;

  Large() {
    api.fill(device, kWord, kLarge);
    api.copy(pinned, device, kLarge);
    api.fill(target, 0, kLarge);
    api.wait();
  }
  Large(const Large&) = delete;
  ~Large() {
    api.free(Place::Pinned, pinned);
    api.free(Place::Device, device);
    api.free(Place::Device, target);
  }

  // Times a command that leaves `kWord` all over `result`, and the wait for it.
  template <class Command>
  void time(benchmark::State& state, const void* result, Command command) {
    while (state.KeepRunning()) {
      command();
      api.wait();
    }
    std::vector<uint32_t> words(ordinary.size());
    api.copy(words.data(), result, kLarge);
    api.wait();
    checkCount(std::ranges::count(words, kWord), std::ssize(words));
  }

  Api& api = cleared<Api>();
  std::vector<uint32_t> ordinary = std::vector(kLarge / sizeof kWord, kWord);
  void* pinned = api.allocate(Place::Pinned, kLarge);
  void* device = api.allocate(Place::Device, kLarge);
  void* target = api.allocate(Place::Device, kLarge);
};

template <class Api>
void fill16MiB(benchmark::State& state) {
  Large<Api> the;
  the.time(state, the.target, [&] { the.api.fill(the.target, the.kWord, kLarge); });
}

template <class Api>
void copy16MiB(benchmark::State& state) {
  Large<Api> the;
  the.time(state, the.target, [&] { the.api.copy(the.target, the.device, kLarge); });
}

template <class Api>
void uploadPinned16MiB(benchmark::State& state) {
  Large<Api> the;
  the.time(state, the.target, [&] { the.api.copy(the.target, the.pinned, kLarge); });
}

template <class Api>
void uploadOrdinary16MiB(benchmark::State& state) {
  Large<Api> the;
  the.time(state, the.target, [&] { the.api.copy(the.target, the.ordinary.data(), kLarge); });
}

template <class Api>
void downloadOrdinary16MiB(benchmark::State& state) {
  Large<Api> the;
  std::ranges::fill(the.ordinary, 0);
  the.time(state, the.ordinary.data(),
           [&] { the.api.copy(the.ordinary.data(), the.device, kLarge); });
}

#define ON_BOTH(name)                                                    \
  BENCHMARK(name<Urchin>)->UseRealTime()->Unit(benchmark::kMicrosecond); \
  BENCHMARK(name<Driver>)->UseRealTime()->Unit(benchmark::kMicrosecond)

ON_BOTH(launch);
ON_BOTH(launchWithEvent);
ON_BOTH(launchAndWait);
ON_BOTH(copy64Bytes);
ON_BOTH(replayGraphAndWait);
ON_BOTH(buildAndRunGraph);
ON_BOTH(allocateAndFree1MiB);
ON_BOTH(allocateAndFreeInOrder);
ON_BOTH(fill16MiB);
ON_BOTH(copy16MiB);
ON_BOTH(uploadPinned16MiB);
ON_BOTH(uploadOrdinary16MiB);
ON_BOTH(downloadOrdinary16MiB);

}  // namespace

BENCHMARK_MAIN();
