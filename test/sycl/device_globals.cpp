// Device globals. libsycl backs an ordinary one with USM and writes its address into the program;
// one with image scope lives in the program itself.
#include "support.hpp"

namespace oneapi = sycl::ext::oneapi::experimental;

oneapi::device_global<int> counter;
oneapi::device_global<int[8]> table;
oneapi::device_global<int[8], decltype(oneapi::properties{oneapi::device_image_scope})> imageTable;

namespace {

int countUp(sycl::queue& queue) {
  const Usm<int> seen(queue, 1);
  queue.single_task([data = seen.get()] { *data = ++counter.get(); }).wait();
  return seen[0];
}

template <auto& Table>
void checkCopies() {
  DrainedQueue queue;
  const std::vector<int> input = iota(8);
  queue.copy(input.data(), Table).wait();
  const int patch[] = {50, 60};
  queue.copy(patch, Table, 2, 5).wait();
  queue.parallel_for(8, [](std::size_t i) { Table.get()[i] *= 2; }).wait();

  std::vector<int> whole(8);
  std::vector<int> part(3);
  queue.copy(Table, whole.data());
  queue.copy(Table, part.data(), 3, 4);
  queue.wait();
  CHECK_DATA(whole == std::vector{0, 2, 4, 6, 8, 100, 120, 14});
  CHECK_DATA(part == std::vector{8, 100, 120});
}

}  // namespace

TEST(startsAtZeroAndPersistsInEachContext) {
  const sycl::device device;
  DrainedQueue first(sycl::context(device), device);
  DrainedQueue second(sycl::context(device), device);
  CHECK_DATA_EQ(countUp(first), 1);
  CHECK_DATA_EQ(countUp(first), 2);
  CHECK_DATA_EQ(countUp(second), 1);
  CHECK_DATA_EQ(countUp(first), 3);
}

TEST(copies) { checkCopies<table>(); }

TEST(copiesWithImageScope) { checkCopies<imageTable>(); }
