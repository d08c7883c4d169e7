// Whole programs for scripts/bench. Each prints its name and its median time in microseconds.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>
#include <sycl/sycl.hpp>
#include <utility>

namespace {

constexpr size_t kPoints = 256;
constexpr int kSteps = 200;

/// Each step moves every point halfway to 1.
void relax(sycl::queue& queue, float* to, const float* from) {
  queue.parallel_for(kPoints, [=](sycl::id<1> i) { to[i] = (from[i] + 1) / 2; });
}

template <class Body>
bool time(const char* name, sycl::queue& queue, float* values, Body body, int rounds = 21) {
  std::vector<double> times;
  for (int round = 0; round < rounds; ++round) {
    queue.fill(values, 0.0F, kPoints).wait();
    const auto start = std::chrono::steady_clock::now();
    body();
    queue.wait();
    times.push_back(
        std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
            .count());
  }
  std::ranges::sort(times);
  std::cout << name << " " << times[times.size() / 2] << "\n";
  float last = 0;
  queue.copy(values + kPoints - 1, &last, 1).wait();
  return std::abs(last - 1) < 1e-4F;
}

/// Single large commands on SYCL's default queue, which is out of order.
bool timeLargeCommands() {
  constexpr size_t kLarge = size_t{1} << 24, kWide = size_t{1} << 16;
  sycl::queue queue;
  auto* values = sycl::malloc_device<float>(kLarge, queue);
  auto* other = sycl::malloc_device<float>(kLarge, queue);
  const auto converge = [&](float* on, const std::vector<sycl::event>& after) {
    return queue.parallel_for(kWide, after, [=](sycl::id<1> i) {
      float value = on[i];
      for (int step = 0; step < 1000; ++step) value = (value + 1) / 2;
      on[i] = value;
    });
  };
  queue.fill(values, 0.0F, kLarge);
  queue.fill(other, 1.0F, kLarge);
  queue.wait();
  bool right = time("large_kernel", queue, values, [&] { converge(values, {}); });
  right &= time("joined_kernels", queue, values,
                [&] { converge(values, {converge(values, {}), converge(other, {})}).wait(); });
  right &= time("barrier", queue, values, [&] {
    converge(values, {});
    queue.ext_oneapi_submit_barrier().wait();
  });
  // The host works on each result while the device makes the next.
  right &= time(
      "pipeline", queue, values,
      [&] {
        sycl::event latest = converge(values, {});
        for (int step = 0; step < 4; ++step) {
          std::exchange(latest, converge(values, {latest})).wait();
          for (volatile int round = 0; round < 1'000'000;) round = round + 1;
        }
      },
      5);
  right &= time("large_fill", queue, values, [&] { queue.fill(values, 1.0F, kLarge); }, 5);
  right &= time("large_copy", queue, values, [&] { queue.copy(other, values, kLarge); });
  sycl::free(values, queue);
  sycl::free(other, queue);
  return right;
}

}  // namespace

int main() try {
  namespace graphs = sycl::ext::oneapi::experimental;
  sycl::queue queue{sycl::property::queue::in_order()};
  auto* values = sycl::malloc_device<float>(kPoints, queue);
  auto* other = sycl::malloc_device<float>(kPoints, queue);
  const auto solve = [&] {
    for (int step = 0; step < kSteps; step += 2) {
      relax(queue, other, values);
      relax(queue, values, other);
    }
  };
  bool right = time("solver", queue, values, solve);
  // As an array library evaluates an expression: with a new array for each intermediate result.
  right &= time("temporaries", queue, values, [&] {
    for (int step = 0; step < kSteps; step += 2) {
      auto* temporary = sycl::malloc_device<float>(size_t{1} << 18, queue);
      relax(queue, temporary, values);
      relax(queue, values, temporary);
      queue.wait();
      sycl::free(temporary, queue);
    }
  });
  graphs::command_graph graph(queue);
  graph.begin_recording(queue);
  solve();
  graph.end_recording();
  const auto finished = graph.finalize();
  right &= time("graph", queue, values, [&] { queue.ext_oneapi_graph(finished); });
  sycl::free(values, queue);
  sycl::free(other, queue);
  right &= timeLargeCommands();
  if (!right) std::cerr << "a result is wrong\n";
  return right ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 1;
}
