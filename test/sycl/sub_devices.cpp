// Sub-devices, and contexts with more than one device. Needs two compute units.
#include "support.hpp"

namespace {

namespace info = sycl::info::device;
using sycl::info::partition_property;

std::size_t computeUnits(const sycl::device& device) {
  return device.get_info<info::max_compute_units>();
}

std::vector<sycl::device> halves(const sycl::device& root) {
  auto parts =
      root.create_sub_devices<partition_property::partition_equally>(computeUnits(root) / 2);
  CHECK(parts.size() >= 2);
  parts.resize(2);
  return parts;
}

}  // namespace

TEST(partitionEqually) {
  const sycl::device root;
  const auto parts = root.create_sub_devices<partition_property::partition_equally>(1);
  CHECK_EQ(parts.size(), computeUnits(root));
  CHECK(parts.front() != parts.back());
  for (const sycl::device& part : parts) {
    CHECK_EQ(computeUnits(part), 1);
    CHECK(part.get_info<info::parent_device>() == root);
    CHECK(part.get_platform() == root.get_platform());
    CHECK_EQ(part.get_info<info::partition_type_property>(), partition_property::partition_equally);
  }
  CHECK_EQ(root.get_info<info::partition_type_property>(), partition_property::no_partition);
}

TEST(partitionByCounts) {
  const sycl::device root;
  const std::vector<std::size_t> counts{computeUnits(root) - 1, 1};
  const auto parts = root.create_sub_devices<partition_property::partition_by_counts>(counts);
  CHECK_EQ(parts.size(), 2);
  for (std::size_t i = 0; i < 2; ++i) {
    CHECK_EQ(computeUnits(parts[i]), counts[i]);
    CHECK_EQ(parts[i].get_info<info::partition_type_property>(),
             partition_property::partition_by_counts);
  }
}

TEST(siblingsShareABuffer) {
  const std::vector<sycl::device> parts = halves(sycl::device());
  const sycl::context context(parts);
  std::vector<int> input = iota(256);
  sycl::buffer buffer(input.begin(), input.end());
  for (const sycl::device& part : parts) {
    sycl::queue(context, part, sycl::property::queue::in_order{})
        .submit([&](sycl::handler& handler) {
          const sycl::accessor data(buffer, handler, sycl::read_write);
          handler.parallel_for(256, [=](std::size_t i) { data[i] = data[i] * 2 + 1; });
        });
  }
  checkEach(buffer.get_host_access(), 256, [](std::size_t i) { return i * 4 + 3; });
}

TEST(siblingsShareEventsAndHostMemory) {
  const std::vector<sycl::device> parts = halves(sycl::device());
  const sycl::context context(parts);
  DrainedQueue producer(context, parts[0]);
  DrainedQueue consumer(context, parts[1]);
  const Usm<std::uint32_t> relay(producer, 1, sycl::usm::alloc::host);
  Usm<std::uint32_t> result(consumer, 1, sycl::usm::alloc::device);
  inRounds([&](std::uint32_t seed) {
    consumer.copy(relay.get(), result.get(), 1, produceSlowly(producer, relay.get(), seed)).wait();
    CHECK_DATA_EQ(result.read()[0], slowHash(seed));
  });
}

TEST(allocationsKnowTheirDevice) {
  const std::vector<sycl::device> parts = halves(sycl::device());
  const sycl::context context(parts);
  for (const sycl::device& part : parts) {
    const DrainedQueue queue(context, part);
    const Usm<int> value(queue, 1, sycl::usm::alloc::device);
    CHECK(sycl::get_pointer_device(value.get(), context) == part);
  }
}
