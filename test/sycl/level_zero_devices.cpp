// Tiles, peers and virtual memory. All but the last need two cards of two tiles each. A hidden case
// holds for one value of ZE_FLAT_DEVICE_HIERARCHY, or for one kind of machine.
#include "support.hpp"

namespace {

namespace experimental = sycl::ext::oneapi::experimental;
using Devices = std::vector<sycl::device>;
using sycl::info::partition_affinity_domain;
using sycl::info::partition_property;

Devices listed() { return sycl::platform().get_devices(); }

void checkComputes(const sycl::device& device) {
  DrainedQueue queue(sycl::context(device), device);
  Usm<int> values(queue, 64, sycl::usm::alloc::device);
  queue.parallel_for(64, [data = values.get()](std::size_t i) { data[i] = 3 * int(i); }).wait();
  checkEach(values.read(), 64, [](std::size_t i) { return 3 * i; });
}

Devices tilesOf(const sycl::device& card) {
  return card.create_sub_devices<partition_property::partition_by_affinity_domain>(
      partition_affinity_domain::numa);
}

}  // namespace

HIDDEN_TEST(flatListsTiles) {
  CHECK_EQ(listed().size(), 4);
  CHECK(experimental::get_composite_devices().empty());
  for (const sycl::device& tile : listed()) {
    CHECK(!tile.has(sycl::aspect::ext_oneapi_is_component));
    checkComputes(tile);
  }
}

HIDDEN_TEST(compositeListsCardsThatPartition) {
  CHECK_EQ(listed().size(), 2);
  CHECK(experimental::get_composite_devices().empty());
  for (const sycl::device& card : listed()) {
    const Devices tiles = tilesOf(card);
    CHECK_EQ(tiles.size(), 2);
    CHECK(tiles[0] != tiles[1]);
    CHECK(tilesOf(card) == tiles);
    checkComputes(card);
    for (const sycl::device& tile : tiles) {
      CHECK(tile.get_info<sycl::info::device::parent_device>() == card);
      CHECK_EQ(tile.get_info<sycl::info::device::partition_type_affinity_domain>(),
               partition_affinity_domain::numa);
      checkComputes(tile);
    }
  }
}

HIDDEN_TEST(combinedListsTilesThatKnowTheirCard) {
  const Devices cards = experimental::get_composite_devices();
  CHECK_EQ(cards.size(), 2);
  Devices tiles;
  for (const sycl::device& card : cards) {
    CHECK(card.has(sycl::aspect::ext_oneapi_is_composite));
    checkComputes(card);
    for (const auto& tile : card.get_info<experimental::info::device::component_devices>()) {
      CHECK(tile.has(sycl::aspect::ext_oneapi_is_component));
      CHECK(tile.get_info<experimental::info::device::composite_device>() == card);
      tiles.push_back(tile);
    }
  }
  CHECK_EQ(tiles.size(), 4);
  CHECK(std::ranges::is_permutation(tiles, listed()));
}

HIDDEN_TEST(cardsAreNoPeers) {
  CHECK(!listed().front().ext_oneapi_can_access_peer(listed().back()));
}

TEST(kernelReadsAPeersMemory) {
  sycl::device reader = listed().front();
  const sycl::device owner = listed().back();
  CHECK(reader.ext_oneapi_can_access_peer(owner));
  reader.ext_oneapi_enable_peer_access(owner);
  const sycl::context context(Devices{reader, owner});
  DrainedQueue reading(context, reader);
  DrainedQueue owning(context, owner);
  const Usm<std::uint32_t> remote(owning, 1, sycl::usm::alloc::device);
  Usm<std::uint32_t> local(reading, 1, sycl::usm::alloc::device);
  inRounds([&](std::uint32_t seed) {
    const sycl::event produced = produceSlowly(owning, remote.get(), seed);
    reading.single_task(produced, [from = remote.get(), to = local.get()] { *to = *from; }).wait();
    CHECK_DATA_EQ(local.read()[0], slowHash(seed));
  });
  reader.ext_oneapi_disable_peer_access(owner);
}

TEST(bufferVisitsEveryDevice) {
  const sycl::context context(listed());
  std::vector<int> values = iota(100);
  {
    sycl::buffer buffer(values);
    for (const sycl::device& device : listed()) {
      sycl::queue(context, device).submit([&](sycl::handler& handler) {
        const sycl::accessor data(buffer, handler, sycl::read_write);
        handler.parallel_for(100, [=](std::size_t i) { data[i] *= 2; });
      });
    }
  }
  checkEach(values, 100, [count = listed().size()](std::size_t i) { return i << count; });
}

TEST(physicalMemoryKeepsItsContentsAtAnotherAddress) {
  using experimental::address_access_mode;
  sycl::queue queue = inOrderQueue();
  const sycl::context context = queue.get_context();
  CHECK(queue.get_device().has(sycl::aspect::ext_oneapi_virtual_mem));
  const std::size_t page = experimental::get_mem_granularity(queue.get_device(), context);
  const std::uintptr_t range = experimental::reserve_virtual_mem(2 * page, context);
  const experimental::physical_mem memory(queue, page);

  auto* first = static_cast<int*>(memory.map(range, page, address_access_mode::read_write));
  queue.parallel_for(100, [=](std::size_t i) { first[i] = 7 * int(i); }).wait();
  experimental::unmap(first, page, context);

  auto* second = static_cast<int*>(memory.map(range + page, page, address_access_mode::read_write));
  experimental::set_access_mode(second, page, address_access_mode::read, context);
  CHECK_EQ(experimental::get_access_mode(second, page, context), address_access_mode::read);
  std::vector<int> values(100);
  queue.copy(second, values.data(), 100).wait();
  checkEach(values, 100, [](std::size_t i) { return 7 * i; });
  experimental::unmap(second, page, context);
  experimental::free_virtual_mem(range, 2 * page, context);
}
