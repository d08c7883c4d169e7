#include <algorithm>

#include "support/usm.h"

namespace conformance {
namespace {

using Scheme = std::vector<ur_device_partition_property_t>;

ur_device_partition_property_t equally(uint32_t units) {
  return {UR_DEVICE_PARTITION_EQUALLY, {.equally = units}};
}
ur_device_partition_property_t byCount(uint32_t units) {
  return {UR_DEVICE_PARTITION_BY_COUNTS, {.count = units}};
}
uint32_t unitsOf(ur_device_handle_t device) {
  return info<uint32_t>(device, UR_DEVICE_INFO_MAX_COMPUTE_UNITS);
}

class SubDeviceTest : public DeviceTest {
 protected:
  ur_result_t partition(const Scheme& scheme, uint32_t capacity, ur_device_handle_t* out,
                        uint32_t* count) {
    const auto kinds =
        infoArray<ur_device_partition_t>(device, UR_DEVICE_INFO_SUPPORTED_PARTITIONS);
    if (std::ranges::count(kinds, scheme[0].type) == 0 || unitsOf(device) < 2)
      skip("the device has no such partition");
    const ur_device_partition_properties_t properties{UR_STRUCTURE_TYPE_DEVICE_PARTITION_PROPERTIES,
                                                      nullptr, scheme.data(), scheme.size()};
    return urDevicePartition(device, &properties, capacity, out, count);
  }

  std::vector<Device> split(const Scheme& scheme) {
    const auto handles = enumerate<ur_device_handle_t>(
        [&](auto... arguments) { return partition(scheme, arguments...); });
    std::vector<Device> parts(handles.size());
    for (size_t i = 0; i < handles.size(); ++i) *parts[i].out() = handles[i];
    return parts;
  }

  // Tiles, where the device has no equal partition.
  Scheme::value_type inHalves() {
    const auto kinds =
        infoArray<ur_device_partition_t>(device, UR_DEVICE_INFO_SUPPORTED_PARTITIONS);
    if (std::ranges::count(kinds, UR_DEVICE_PARTITION_EQUALLY) != 0)
      return equally(unitsOf(device) / 2);
    return {UR_DEVICE_PARTITION_BY_AFFINITY_DOMAIN,
            {.affinity_domain = UR_DEVICE_AFFINITY_DOMAIN_FLAG_NUMA}};
  }

  std::vector<Device> halves() {
    auto parts = split({inHalves()});
    if (parts.size() < 2) fail("halving the device gave fewer than two parts");
    return parts;
  }
};
DEVICE_SUITE(SubDevices, SubDeviceTest);

TEST_P(SubDevices, EqualPartsKnowTheirOrigin) {
  const uint32_t units = unitsOf(device) / 2;
  const auto parts = halves();
  EXPECT_EQ(parts.size(), unitsOf(device) / units);
  EXPECT_NE(parts[0].get(), parts[1].get());
  for (const Device& part : parts) {
    EXPECT_EQ(unitsOf(part), units);
    EXPECT_EQ(info<ur_device_handle_t>(part, UR_DEVICE_INFO_PARENT_DEVICE), device);
    EXPECT_EQ(info<ur_platform_handle_t>(part, UR_DEVICE_INFO_PLATFORM), platform);
    const auto origin = infoArray<Scheme::value_type>(part, UR_DEVICE_INFO_PARTITION_TYPE);
    ASSERT_EQ(origin.size(), 1u);
    EXPECT_EQ(origin[0].type, inHalves().type);
    EXPECT_EQ(origin[0].value.equally, inHalves().value.equally);
  }
}

TEST_P(SubDevices, EachComputeSliceRunsKernels) {
  const auto tiles = halves();
  device = tiles[0];
  for (const Device& slice : split({{UR_DEVICE_PARTITION_BY_CSLICE}})) {
    EXPECT_EQ(info<ur_device_handle_t>(slice, UR_DEVICE_INFO_PARENT_DEVICE), device);
    const Mem buffer = zeroBuffer();
    EXPECT_DATA(readBuffer(queue, buffer, {add(makeQueue(context, slice), buffer, 3)}),
                Words(kCount, 3));
  }
}

TEST_P(SubDevices, CountsKeepTheirOrder) {
  if (unitsOf(device) < 3) skip("the device has too few compute units for unequal parts");
  for (const Words& counts : {Words{1, 2}, Words{2, 1}}) {
    Words units;
    for (const Device& part : split({byCount(counts[0]), byCount(counts[1])}))
      units.push_back(unitsOf(part));
    EXPECT_EQ(units, counts);
  }
}

TEST_P(SubDevices, CallerMayFetchFewerThanThereAre) {
  ur_device_handle_t slots[2] = {};
  MUST(partition({equally(1)}, 1, slots, nullptr));
  EXPECT_EQ(unitsOf(slots[0]), 1u);
  EXPECT_EQ(slots[1], nullptr);
  MUST(urDeviceRelease(slots[0]));
}

TEST_P(SubDevices, MoreUnitsThanExistAreRefused) {
  uint32_t count = 0;
  EXPECT_ERROR(INVALID_DEVICE_PARTITION_COUNT,
               partition({byCount(unitsOf(device)), byCount(1)}, 0, nullptr, &count));
}

TEST_P(SubDevices, ReferencesAreCounted) {
  const auto parts = halves();
  EXPECT_EQ(info<uint32_t>(parts[0], UR_DEVICE_INFO_REFERENCE_COUNT), 1u);
  MUST(urDeviceRetain(parts[0]));
  EXPECT_EQ(info<uint32_t>(parts[0], UR_DEVICE_INFO_REFERENCE_COUNT), 2u);
  MUST(urDeviceRelease(parts[0]));
  EXPECT_EQ(info<uint32_t>(parts[0], UR_DEVICE_INFO_REFERENCE_COUNT), 1u);
}

TEST_P(SubDevices, ContextKeepsItsSubDeviceAlive) {
  const Context own = makeContext({halves()[0]});
  const auto part = info<ur_device_handle_t>(own, UR_CONTEXT_INFO_DEVICES);
  EXPECT_EQ(unitsOf(part), unitsOf(device) / 2);
  EXPECT_DATA(readBuffer(makeQueue(own, part), makeBuffer(own, sequence(8))), sequence(8));
}

TEST_P(SubDevices, KernelsOnTwoPartsShareABuffer) {
  const auto parts = halves();
  const Context both = makeContext({parts[0], parts[1]});
  const Queue first = makeQueue(both, parts[0]);
  const Queue second = makeQueue(both, parts[1]);
  EXPECT_EQ(info<uint32_t>(both, UR_CONTEXT_INFO_NUM_DEVICES), 2u);
  EXPECT_EQ(info<ur_device_handle_t>(second, UR_QUEUE_INFO_DEVICE), parts[1].get());

  const Kernel kernel = makeKernel(buildProgram(both, parts[0], "basic"), "add");
  const Mem buffer = makeBuffer(both, sequence(kCount));
  setArgs(kernel, buffer, 5u);
  const Event added = launch(first, kernel, kCount);
  wait(launch(second, kernel, kCount, {added}));
  EXPECT_DATA(readBuffer(first, buffer), sequence(kCount, 10));
}

TEST_P(SubDevices, UsmReportsThePartItWasAllocatedOn) {
  const ur_usm_type_t type = usmTypes(device)[0];
  const auto parts = halves();
  const Context both = makeContext({parts[0], parts[1]});
  for (size_t i = 0; i < 2; ++i) {
    const Allocation memory(both, parts[i], type, 64);
    EXPECT_EQ(info<ur_device_handle_t>(both, memory.get(), UR_USM_ALLOC_INFO_DEVICE),
              parts[i].get());
  }
}

// Repeated, because a staging buffer that is freed in an event callback deadlocks only sometimes.
TEST_P(SubDevices, UsmCopiesBetweenParts) {
  const ur_usm_type_t type = usmTypes(device)[0];
  const auto parts = halves();
  const Context both = makeContext({parts[0], parts[1]});
  const Queue first = makeQueue(both, parts[0]);
  const Queue second = makeQueue(both, parts[1]);
  const size_t size = kCount * sizeof(uint32_t);
  const Allocation from(both, parts[0], type, size);
  const Allocation to(both, parts[1], type, size);
  for (uint32_t round = 0; round < 50; ++round) {
    from.write(first, sequence(kCount, round));
    MUST(urEnqueueUSMMemcpy(first, round % 2, to.get(), from.get(), size, 0, nullptr, nullptr));
    MUST(urQueueFinish(first));
    ASSERT_DATA(to.read(second), sequence(kCount, round));
  }
}

}  // namespace
}  // namespace conformance
