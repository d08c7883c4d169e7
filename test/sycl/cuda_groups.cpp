// Device code whose work-items talk to each other or to the host: sub-groups, group algorithms,
// atomics and printing.
#include <array>

#include "support.hpp"

namespace {

constexpr std::size_t groupSize = 64;
constexpr std::size_t items = 2 * groupSize;
constexpr std::size_t warp = 32;

// A permutation of the ids, so that no result follows from the position alone.
int valueOf(std::size_t id) { return static_cast<int>(id * 37 % items); }

int sumOf(std::size_t first, std::size_t end) {
  int sum = 0;
  for (std::size_t id = first; id < end; ++id) sum += valueOf(id);
  return sum;
}

// Compares onDevice(item, valueOf(id)) with onHost(id) for every work-item.
template <typename OnDevice, typename OnHost>
void checkItems(OnDevice onDevice, OnHost onHost,
                harness::Location where = harness::Location::current()) {
  using Result = std::invoke_result_t<OnDevice, sycl::nd_item<1>, int>;
  sycl::queue queue = inOrderQueue();
  Usm<Result> results(queue, items, sycl::usm::alloc::device);
  queue.parallel_for(sycl::nd_range<1>(items, groupSize),
                     [=, data = results.get()](sycl::nd_item<1> item) {
                       const std::size_t id = item.get_global_id(0);
                       data[id] = onDevice(item, valueOf(id));
                     });
  checkEach(results.read(), items, onHost, where);
}

template <typename T, sycl::memory_scope Scope = sycl::memory_scope::device>
using Atomic = sycl::atomic_ref<T, sycl::memory_order::relaxed, Scope>;

template <typename T>
void checkArithmeticAtomics() {
  sycl::queue queue = inOrderQueue();
  Usm<T> cells(queue, 4, sycl::usm::alloc::device);
  queue.fill(cells.get(), T{50}, 4);
  queue.parallel_for(items, [data = cells.get()](std::size_t id) {
    const auto value = static_cast<T>(valueOf(id));
    Atomic<T>(data[0]).fetch_add(value);
    Atomic<T>(data[1]).fetch_min(value + 3);
    Atomic<T>(data[2]).fetch_max(value);
    const Atomic<T> counter(data[3]);
    T seen = counter.load();
    while (!counter.compare_exchange_weak(seen, seen + 2)) continue;
  });
  const std::array<std::size_t, 4> expected{50 + items * (items - 1) / 2, 3, items - 1,
                                            50 + 2 * items};
  checkEach(cells.read(), 4, [&](std::size_t i) { return expected[i]; });
}

}  // namespace

TEST(subGroupsAreWarps) {
  CHECK(sycl::device().get_info<sycl::info::device::sub_group_sizes>() == std::vector{warp});
  checkItems(
      [](sycl::nd_item<1> item, int) {
        const sycl::sub_group group = item.get_sub_group();
        return group.get_local_linear_range() * 10000 + group.get_group_linear_id() * 100 +
               group.get_local_linear_id();
      },
      [](std::size_t id) { return warp * 10000 + id % groupSize / warp * 100 + id % warp; });
}

TEST(shuffles) {
  checkItems(
      [](auto item, int mine) { return permute_group_by_xor(item.get_sub_group(), mine, 5); },
      [](std::size_t id) { return valueOf(id ^ 5); });
  checkItems(
      [](auto item, int mine) {
        const sycl::sub_group group = item.get_sub_group();
        return select_from_group(group, mine + 0.5, warp - 1 - group.get_local_linear_id());
      },
      [](std::size_t id) { return valueOf(id ^ (warp - 1)) + 0.5; });
  checkItems(
      [](auto item, int mine) {
        const sycl::sub_group group = item.get_sub_group();
        const int later = shift_group_left(group, mine, 2);
        const int earlier = shift_group_right(group, mine, 1);
        const std::size_t lane = group.get_local_linear_id();
        return lane >= 1 && lane + 2 < warp ? later * 1000 + earlier : -1;
      },
      [](std::size_t id) {
        return id % warp >= 1 && id % warp + 2 < warp ? valueOf(id + 2) * 1000 + valueOf(id - 1)
                                                      : -1;
      });
}

TEST(votes) {
  checkItems(
      [](auto item, int) {
        const sycl::sub_group group = item.get_sub_group();
        const bool chosen = item.get_global_id(0) == warp + 3;
        return any_of_group(group, chosen) * 100 + all_of_group(group, !chosen) * 10 +
               any_of_group(item.get_group(), chosen);
      },
      [](std::size_t id) { return (id / warp == 1 ? 100 : 10) + (id < groupSize); });
  checkItems(
      [](auto item, int mine) {
        std::uint32_t bits = 0;
        sycl::ext::oneapi::group_ballot(item.get_sub_group(), mine % 3 == 0).extract_bits(bits);
        return bits;
      },
      [](std::size_t id) {
        std::uint32_t bits = 0;
        for (std::size_t lane = 0; lane < warp; ++lane) {
          if (valueOf(id - id % warp + lane) % 3 == 0) bits |= 1U << lane;
        }
        return bits;
      });
}

TEST(subGroupAlgorithms) {
  checkItems([](auto item,
                int mine) { return reduce_over_group(item.get_sub_group(), mine, sycl::plus()); },
             [](std::size_t id) { return sumOf(id - id % warp, id - id % warp + warp); });
  checkItems(
      [](auto item, int mine) {
        return exclusive_scan_over_group(item.get_sub_group(), mine, sycl::plus());
      },
      [](std::size_t id) { return sumOf(id - id % warp, id); });
}

TEST(workGroupAlgorithms) {
  checkItems([](auto item, int mine) { return group_broadcast(item.get_group(), mine, 41); },
             [](std::size_t id) { return valueOf(id - id % groupSize + 41); });
  checkItems(
      [](auto item, int mine) {
        return inclusive_scan_over_group(item.get_group(), static_cast<float>(mine), sycl::plus());
      },
      [](std::size_t id) { return sumOf(id - id % groupSize, id + 1); });
}

TEST(arithmeticAtomics) {
  checkArithmeticAtomics<int>();
  checkArithmeticAtomics<std::uint64_t>();
  checkArithmeticAtomics<float>();
  checkArithmeticAtomics<double>();
}

TEST(bitwiseAtomicsInLocalMemory) {
  checkItems(
      [](auto item, int) {
        const auto group = item.get_group();
        auto& cell = *sycl::ext::oneapi::group_local_memory<std::uint32_t>(group, 0U);
        const Atomic<std::uint32_t, sycl::memory_scope::work_group> bits(cell);
        const std::size_t mine = item.get_local_id(0);
        bits.fetch_or(1U << mine % 16);
        sycl::group_barrier(group);
        if (mine < 4) bits.fetch_and(~(1U << mine));
        if (mine >= 12 && mine < 20) bits.fetch_xor(1U << mine);
        sycl::group_barrier(group);
        return bits.load();
      },
      [](std::size_t) { return 0xf0ff0U; });
}

HIDDEN_TEST(print) {
  sycl::queue queue = inOrderQueue();
  queue.parallel_for(sycl::nd_range<1>(2, 2), [](sycl::nd_item<1> item) {
    const int id = static_cast<int>(item.get_global_id(0));
    sycl::ext::oneapi::experimental::printf("item %d has %.2f\n", id, id + 0.25);
  });
  queue.submit([](sycl::handler& handler) {
    // DPC++ 2025.3 cannot capture a constant stream.
    sycl::stream out(1024, 128, handler);
    handler.single_task([=] { out << "streamed " << -42 << ' ' << 1.5F << sycl::endl; });
  });
  queue.wait();
}

TEST(printfAndStreamsReachStdout) {
  const harness::Output output = harness::runAlone("print");
  checkContains(output.out, "item 0 has 0.25\n");
  checkContains(output.out, "item 1 has 1.25\n");
  checkContains(output.out, "streamed -42 1.5\n");
  CHECK_EQ(output.err, "");
}
