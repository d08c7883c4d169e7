#include <algorithm>
#include <bit>

#include "support/fixture.h"

namespace conformance {
namespace {

DEVICE_SUITE(Devices, DeviceTest);

// The selector may have chosen a sub-device.
ur_device_handle_t rootOf(ur_device_handle_t device) {
  while (auto* parent = info<ur_device_handle_t>(device, UR_DEVICE_INFO_PARENT_DEVICE))
    device = parent;
  return device;
}

ur_result_t select(ur_device_handle_t device, const std::vector<const char*>& targets,
                   uint32_t* chosen) {
  std::vector<ur_device_binary_t> binaries(targets.size());  // libsycl leaves stype zero too.
  for (size_t i = 0; i < targets.size(); ++i) binaries[i].pDeviceTargetSpec = targets[i];
  return urDeviceSelectBinary(device, binaries.data(), binaries.size(), chosen);
}

TEST_P(Devices, EnumerationRepeatsTheSameHandles) {
  const auto all = enumerate<ur_device_handle_t>(urDeviceGet, platform, UR_DEVICE_TYPE_ALL);
  EXPECT_EQ(std::ranges::count(all, rootOf(device)), 1);
  EXPECT_EQ(enumerate<ur_device_handle_t>(urDeviceGet, platform, UR_DEVICE_TYPE_ALL), all);
}

TEST_P(Devices, TypeFiltersAndAnAbsentTypeIsNoError) {
  const auto own = info<ur_device_type_t>(device, UR_DEVICE_INFO_TYPE);
  for (auto type : {UR_DEVICE_TYPE_CPU, UR_DEVICE_TYPE_GPU, UR_DEVICE_TYPE_FPGA}) {
    const auto found = enumerate<ur_device_handle_t>(urDeviceGet, platform, type);
    EXPECT_EQ(std::ranges::count(found, rootOf(device)), type == own ? 1 : 0) << type;
  }
}

TEST_P(Devices, AQueryWithNowhereToAnswerIsRefused) {
  if (!validating()) skip("only the validation layer refuses it");
  size_t size = 0;
  EXPECT_ERROR(INVALID_NULL_POINTER,
               urDeviceGetInfo(device, UR_DEVICE_INFO_NAME, 0, nullptr, nullptr));
  EXPECT_ERROR(INVALID_NULL_POINTER,
               urDeviceGetInfo(device, UR_DEVICE_INFO_NAME, 256, nullptr, &size));
}

TEST_P(Devices, LimitsAreConsistent) {
  EXPECT_EQ(info<ur_platform_handle_t>(device, UR_DEVICE_INFO_PLATFORM), platform);
  EXPECT_NE(infoString(device, UR_DEVICE_INFO_NAME), "");
  EXPECT_TRUE(info<ur_bool_t>(device, UR_DEVICE_INFO_AVAILABLE));
  EXPECT_GT(info<uint32_t>(device, UR_DEVICE_INFO_MAX_COMPUTE_UNITS), 0u);
  EXPECT_GT(info<size_t>(device, UR_DEVICE_INFO_MAX_WORK_GROUP_SIZE), 0u);
  EXPECT_EQ(infoArray<size_t>(device, UR_DEVICE_INFO_MAX_WORK_ITEM_SIZES).size(),
            info<uint32_t>(device, UR_DEVICE_INFO_MAX_WORK_ITEM_DIMENSIONS));
  EXPECT_LE(info<uint64_t>(device, UR_DEVICE_INFO_MAX_MEM_ALLOC_SIZE),
            info<uint64_t>(device, UR_DEVICE_INFO_GLOBAL_MEM_SIZE));
  EXPECT_TRUE(std::has_single_bit(info<uint32_t>(device, UR_DEVICE_INFO_MEM_BASE_ADDR_ALIGN)));
  EXPECT_EQ(
      std::ranges::count(infoArray<uint32_t>(device, UR_DEVICE_INFO_SUB_GROUP_SIZES_INTEL), 0), 0);
}

// A driver numbers its bits differently, so a value that was passed through shows here.
TEST_P(Devices, FlagsUseTheApisBits) {
  const auto has = [&](ur_device_info_t query, uint32_t bits) {
    return (info<uint32_t>(device, query) & bits) == bits;
  };
  EXPECT_TRUE(has(UR_DEVICE_INFO_SINGLE_FP_CONFIG, UR_DEVICE_FP_CAPABILITY_FLAG_ROUND_TO_NEAREST |
                                                       UR_DEVICE_FP_CAPABILITY_FLAG_INF_NAN));
  EXPECT_TRUE(has(UR_DEVICE_INFO_EXECUTION_CAPABILITIES, UR_DEVICE_EXEC_CAPABILITY_FLAG_KERNEL));
  EXPECT_TRUE(has(UR_DEVICE_INFO_QUEUE_PROPERTIES, UR_QUEUE_FLAG_PROFILING_ENABLE));
  EXPECT_TRUE(has(UR_DEVICE_INFO_ATOMIC_MEMORY_ORDER_CAPABILITIES,
                  UR_MEMORY_ORDER_CAPABILITY_FLAG_RELAXED));
  EXPECT_TRUE(has(UR_DEVICE_INFO_ATOMIC_MEMORY_SCOPE_CAPABILITIES,
                  UR_MEMORY_SCOPE_CAPABILITY_FLAG_WORK_GROUP));
}

TEST_P(Devices, RootSurvivesMoreReleasesThanRetains) {
  ur_device_handle_t root = rootOf(device);
  const std::string name = infoString(root, UR_DEVICE_INFO_NAME);
  MUST(urDeviceRetain(root));
  for (int i = 0; i < 200; ++i) MUST(urDeviceRelease(root));
  EXPECT_EQ(infoString(root, UR_DEVICE_INFO_NAME), name);
  EXPECT_TRUE(
      infoArray<ur_device_partition_property_t>(root, UR_DEVICE_INFO_PARTITION_TYPE).empty());
}

TEST_P(Devices, SelectBinaryFindsThePortableImage) {
  const char* portable = GetParam()->backend == UR_BACKEND_CUDA ? UR_DEVICE_BINARY_TARGET_NVPTX64
                                                                : UR_DEVICE_BINARY_TARGET_SPIRV64;
  uint32_t chosen = 0;
  MUST(select(device, {UR_DEVICE_BINARY_TARGET_AMDGCN, portable, UR_DEVICE_BINARY_TARGET_UNKNOWN},
              &chosen));
  EXPECT_EQ(chosen, 1u);
  EXPECT_ERROR(INVALID_BINARY, select(device, {UR_DEVICE_BINARY_TARGET_AMDGCN}, &chosen));
}

TEST_P(Devices, OnlyIntelsCpuDriverTakesIntelsCpuImage) {
  const bool isIntelCpu =
      info<ur_device_type_t>(device, UR_DEVICE_INFO_TYPE) == UR_DEVICE_TYPE_CPU &&
      GetParam()->driver.starts_with("Intel");
  uint32_t chosen = 0;
  MUST(select(device,
              {UR_DEVICE_BINARY_TARGET_SPIRV64, UR_DEVICE_BINARY_TARGET_SPIRV64_X86_64,
               UR_DEVICE_BINARY_TARGET_NVPTX64},
              &chosen));
  EXPECT_EQ(chosen == 1, isIntelCpu);
}

}  // namespace
}  // namespace conformance
