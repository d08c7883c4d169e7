// Usage: sycl_cases CASE...
//
// Runs ordinary kernels on the default device. For each case it prints `right`, `wrong`, or what
// was thrown. The case `platforms` prints the platforms' names instead.
#include <iostream>
#include <span>
#include <string>
#include <sycl/sycl.hpp>

class Line;
class Plane;
class BufferSum;
class UsmSum;
class PointerInMemory;

namespace {

constexpr int kItems = 64;

/// The last number that a kernel leaves in a buffer.
template <class Enqueue>
int lastOfBuffer(sycl::queue& queue, Enqueue enqueue) {
  sycl::buffer<int> buffer(kItems);
  queue.submit([&](sycl::handler& handler) { enqueue(handler, sycl::accessor(buffer, handler)); });
  return sycl::host_accessor(buffer)[kItems - 1];
}

int sumOfOnes(sycl::nd_item<1> item) {
  return sycl::reduce_over_group(item.get_group(), 1, sycl::plus<>());
}

bool isRight(const std::string& name) {
  sycl::queue queue;
  const sycl::nd_range<1> oneGroup(kItems, kItems);
  if (name == "line") {
    return lastOfBuffer(queue, [](sycl::handler& handler, auto data) {
             handler.parallel_for<Line>(kItems, [=](sycl::id<1> i) { data[i] = i[0]; });
           }) == kItems - 1;
  }
  if (name == "plane") {
    return lastOfBuffer(queue, [](sycl::handler& handler, auto data) {
             handler.parallel_for<Plane>(sycl::range(8, 8), [=](sycl::item<2> item) {
               data[item.get_linear_id()] = item[0] * 100 + item[1];
             });
           }) == 707;
  }
  if (name == "buffer_sum") {
    return lastOfBuffer(queue, [&](sycl::handler& handler, auto data) {
             handler.parallel_for<BufferSum>(oneGroup, [=](sycl::nd_item<1> item) {
               data[item.get_global_id(0)] = sumOfOnes(item);
             });
           }) == kItems;
  }
  int* number = sycl::malloc_shared<int>(1, queue);
  if (name == "usm_sum") {
    queue.parallel_for<UsmSum>(oneGroup, [=](sycl::nd_item<1> item) {
      const int sum = sumOfOnes(item);
      if (item.get_group().leader()) *number = sum;
    });
  } else if (name == "pointer_in_memory") {
    int** holder = sycl::malloc_shared<int*>(1, queue);
    *holder = number;
    queue.single_task<PointerInMemory>([=] { **holder = kItems; });
  } else {
    throw std::invalid_argument("there is no such case");
  }
  queue.wait_and_throw();
  return *number == kItems;
}

std::string outcomeOf(const std::string& name) try {
  if (name != "platforms") return isRight(name) ? "right" : "wrong";
  std::string names;
  for (const sycl::platform& platform : sycl::platform::get_platforms())
    names += '[' + platform.get_info<sycl::info::platform::name>() + ']';
  return names;
} catch (const std::exception& error) {
  return std::string("threw ") + error.what();
}

}  // namespace

int main(int count, char** words) {
  for (const char* name : std::span(words + 1, words + count))
    std::cout << name << ": " << outcomeOf(name) << '\n' << std::flush;
}
