// Launches that need more from the CUDA adapter than a grid and arguments.
#include <sycl/ext/oneapi/work_group_scratch_memory.hpp>

#include "support.hpp"

class Neighbours;

namespace {

namespace experimental = sycl::ext::oneapi::experimental;
using Word = std::uint32_t;

constexpr std::size_t groupSize = 64;

// Each work-item sums a stripe of local memory that another one wrote.
void checkLocalMemoryOf(std::size_t bytes, sycl::queue& queue) {
  const std::size_t rows = bytes / sizeof(Word) / groupSize;
  Usm<Word> sums(queue, groupSize, sycl::usm::alloc::device);
  queue.submit([&](sycl::handler& handler) {
    const sycl::local_accessor<Word> local(bytes / sizeof(Word), handler);
    handler.parallel_for(sycl::nd_range<1>(groupSize, groupSize),
                         [=, data = sums.get()](sycl::nd_item<1> item) {
                           const std::size_t mine = item.get_local_id(0);
                           for (std::size_t row = 0; row < rows; ++row)
                             local[row * groupSize + mine] = row + mine;
                           sycl::group_barrier(item.get_group());
                           for (std::size_t row = 0; row < rows; ++row)
                             data[mine] += local[row * groupSize + (mine ^ 33)];
                         });
  });
  checkEach(sums.read(), groupSize,
            [&](std::size_t i) { return rows * (rows - 1) / 2 + rows * (i ^ 33); });
}

// Only this deprecated form gives a launch an offset.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
void recordIds(sycl::queue& queue, std::size_t* data, sycl::id<3> offset) {
  queue.parallel_for(sycl::nd_range<3>({2, 4, 8}, {1, 2, 4}, offset), [=](sycl::nd_item<3> item) {
    data[item.get_global_linear_id()] =
        item.get_global_id(0) * 10000 + item.get_global_id(1) * 100 + item.get_global_id(2);
  });
}
#pragma clang diagnostic pop

// Every group reads what the next one wrote, which is there only if the barrier spans the launch.
struct ReadNeighbour {
  Word* written;
  Word* seen;

  void operator()(sycl::nd_item<1> item) const {
    const std::size_t mine = item.get_global_id(0);
    written[mine] = mine + 1;
    sycl::group_barrier(item.ext_oneapi_get_root_group());
    seen[mine] = written[(mine + groupSize) % item.get_global_range(0)];
  }

  auto get(experimental::properties_tag) const {
    return experimental::properties{experimental::use_root_sync};
  }
};

}  // namespace

// One kernel, since the limit that the adapter raises belongs to the function.
TEST(localMemoryUpToTheDevicesLimit) {
  sycl::queue queue = inOrderQueue();
  const std::size_t limit = queue.get_device().get_info<sycl::info::device::local_mem_size>();
  // Every GPU that runs this program's code has 64 KiB.
  CHECK(limit >= 64 << 10);
  for (const std::size_t bytes : {1UL << 10, 49UL << 10, limit, 48UL << 10, 60UL << 10}) {
    checkLocalMemoryOf(bytes, queue);
  }
}

TEST(scratchMemoryBesideALocalAccessor) {
  sycl::queue queue = inOrderQueue();
  Usm<Word> output(queue, 2 * groupSize, sycl::usm::alloc::device);
  for (const std::size_t words : {groupSize + 1, std::size_t{13} << 10}) {
    queue.submit([&](sycl::handler& handler) {
      const sycl::local_accessor<Word> local(groupSize, handler);
      const experimental::launch_config config(
          sycl::nd_range<1>(2 * groupSize, groupSize),
          experimental::properties{experimental::work_group_scratch_size(words * sizeof(Word))});
      experimental::nd_launch(handler, config, [=, data = output.get()](sycl::nd_item<1> item) {
        auto* scratch = static_cast<Word*>(experimental::get_work_group_scratch_memory());
        const std::size_t mine = item.get_local_id(0);
        scratch[words - 1 - mine] = words + mine;
        local[mine] = item.get_global_id(0) << 16;
        sycl::group_barrier(item.get_group());
        data[item.get_global_id(0)] = scratch[words - 1 - (mine ^ 33)] + local[mine ^ 33];
      });
    });
    checkEach(output.read(), 2 * groupSize,
              [&](std::size_t i) { return words + (i % groupSize ^ 33) + ((i ^ 33) << 16); });
  }
}

// With an offset, the adapter launches a twin of the kernel.
TEST(globalOffsetsComeAndGo) {
  sycl::queue queue = inOrderQueue();
  Usm<std::size_t> ids(queue, 64, sycl::usm::alloc::device);
  for (const sycl::id<3>& offset : {sycl::id(3, 5, 7), sycl::id(0, 0, 0), sycl::id(9, 0, 0)}) {
    recordIds(queue, ids.get(), offset);
    checkEach(ids.read(), 64, [&](std::size_t i) {
      return (i / 32 + offset[0]) * 10000 + (i / 8 % 4 + offset[1]) * 100 + i % 8 + offset[2];
    });
  }
}

TEST(barrierAcrossAllGroups) {
  sycl::queue queue = inOrderQueue();
  const sycl::kernel kernel = sycl::get_kernel_bundle<Neighbours, sycl::bundle_state::executable>(
                                  queue.get_context(), {queue.get_device()})
                                  .get_kernel<Neighbours>();
  const std::size_t most =
      kernel.ext_oneapi_get_info<experimental::info::kernel_queue_specific::max_num_work_groups>(
          queue, sycl::range(groupSize), 0);
  CHECK(most >= 2);

  const std::size_t items = std::min<std::size_t>(most, 6) * groupSize;
  const Usm<Word> written(queue, items, sycl::usm::alloc::device);
  Usm<Word> seen(queue, items, sycl::usm::alloc::device);
  queue.parallel_for<Neighbours>(sycl::nd_range<1>(items, groupSize),
                                 ReadNeighbour{written.get(), seen.get()});
  checkEach(seen.read(), items, [&](std::size_t i) { return (i + groupSize) % items + 1; });
}
