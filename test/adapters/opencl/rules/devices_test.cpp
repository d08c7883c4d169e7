// Each device keeps its own features, whatever the other devices of its platform or context lack.
#include "rules_test.hpp"
#include "support/command_buffer.h"

// This must follow the headers above, which set CL_TARGET_OPENCL_VERSION.
#include <CL/cl_ext.h>

namespace conformance {
namespace {

class Devices : public RulesTest {
 protected:
  void expectUsmWorks(size_t kinds) {
    const auto types = usmTypes(device);
    EXPECT_EQ(types.size(), kinds);
    const Kernel add = kernel("add");
    allowIndirectAccess(add);
    for (const ur_usm_type_t type : types) {
      SCOPED_TRACE(nameOf(type));
      const Allocation memory(context, device, type, kBytes);
      memory.write(queue, sequence(kCount));
      setArgs(add, memory.get(), 3u);
      launch(queue, add, kCount);
      EXPECT_EQ(memory.read(queue), sequence(kCount, 3));
    }
  }
};

TEST_F(Devices, ThePlatformListsUsmThoughOneDeviceHasNone) {
  EXPECT_SAYS(infoString(targets().at(0)->platform, UR_PLATFORM_INFO_EXTENSIONS),
              "cl_intel_unified_shared_memory");
  EXPECT_EQ(info<uint32_t>(deviceLike(kNoUnifiedMemory), UR_DEVICE_INFO_USM_DEVICE_SUPPORT), 0u);
}

TEST_F(Devices, SvmWorksBesideADeviceWithNone) {
  use({kNoUnifiedMemory, kCoarseSvm});
  expectUsmWorks(1);
  void* memory = nullptr;
  EXPECT_ERROR(UNSUPPORTED_FEATURE, urUSMDeviceAlloc(context, deviceLike(kNoUnifiedMemory), nullptr,
                                                     nullptr, kBytes, &memory));
}

TEST_F(Devices, FineSvmWorksBesideCoarse) {
  use({kCoarseSvm, kFineSvm});
  expectUsmWorks(3);
  void* memory = nullptr;
  EXPECT_ERROR(UNSUPPORTED_FEATURE, urUSMSharedAlloc(context, deviceLike(kCoarseSvm), nullptr,
                                                     nullptr, kBytes, &memory));
}

TEST_F(Devices, FineSvmAndIntelsUsmWorkBesideEachOther) {
  use({kIntelUsm, kFineSvm});
  expectUsmWorks(3);
  use({kFineSvm, kIntelUsm});
  expectUsmWorks(3);
}

TEST_F(Devices, IntelsUsmWorksBesideCoarseSvmWhichIsRefusedWithARemedy) {
  use({kCoarseSvm, kIntelUsm});
  expectUsmWorks(3);
  void* memory = nullptr;
  EXPECT_ERROR(INVALID_OPERATION, urUSMDeviceAlloc(context, deviceLike(kCoarseSvm), nullptr,
                                                   nullptr, kBytes, &memory));
  EXPECT_SAYS(lastError(adapter), "a context of its own");
}

TEST_F(Devices, IndirectAccessCoversJustTheKindsOfMemoryInTheContext) {
  const auto flags = [] {
    return std::array{
        layer().hadFlagAtLatestLaunch(CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL),
        layer().hadFlagAtLatestLaunch(CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL),
        layer().hadFlagAtLatestLaunch(CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL)};
  };
  use({kDeviceUsmOnly});
  expectUsmWorks(1);
  EXPECT_EQ(flags(), (std::array{true, false, false}));
  use({kDeviceUsmOnly, kIntelUsm});
  expectUsmWorks(3);
  EXPECT_EQ(flags(), (std::array{true, true, true}));
  use({kNoUnifiedMemory});
  allowIndirectAccess(kernel("add"));
}

TEST_F(Devices, SubGroupSizesNeedNoExtension) {
  EXPECT_EQ(infoArray<uint32_t>(deviceLike(kIntelGpuOfAnotherDriver),
                                UR_DEVICE_INFO_SUB_GROUP_SIZES_INTEL),
            Words{strict_layer::kSubGroupSize});
}

TEST_F(Devices, IntelsVendorIdDoesNotMeanEsimd) {
  auto* gpu = deviceLike(kIntelGpuOfAnotherDriver);
  ASSERT_EQ(info<ur_device_type_t>(gpu, UR_DEVICE_INFO_TYPE), UR_DEVICE_TYPE_GPU);
  ASSERT_EQ(info<uint32_t>(gpu, UR_DEVICE_INFO_VENDOR_ID), 0x8086u);
  EXPECT_FALSE(supports(gpu, UR_DEVICE_INFO_ESIMD_SUPPORT));
}

TEST_F(Devices, ANativeCommandBufferGetsTheQueueThatTheDeviceRequires) {
  use({kIntelUsm});
  const ur_exp_command_buffer_desc_t desc{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC};
  CommandBuffer commands;
  MUST(urCommandBufferCreateExp(context, device, &desc, commands.out()));
  EXPECT_NE(exported<void*>(urCommandBufferGetNativeHandleExp, commands.get()), nullptr);
  MUST(urCommandBufferFinalizeExp(commands));
  MUST(urEnqueueCommandBufferExp(queue, commands, 0, nullptr, nullptr));
}

}  // namespace
}  // namespace conformance
