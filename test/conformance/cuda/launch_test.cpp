// CUDA's programs, launch ABI and limits.
#include "cuda/native.h"

namespace conformance {
namespace {

// Writes the two offsets that it is given, and the size of its shared memory.
constexpr std::string_view kLayout = R"(.version 7.0
.target sm_50
.address_size 64
.visible .entry layout(.param .u64 out, .param .u32 a, .param .u32 b) {
  .reg .u32 %r;
  .reg .u64 %p;
  ld.param.u64 %p, [out];
  ld.param.u32 %r, [a];
  st.u32 [%p], %r;
  ld.param.u32 %r, [b];
  st.u32 [%p+4], %r;
  mov.u32 %r, %dynamic_smem_size;
  st.u32 [%p+8], %r;
  ret;
})";

struct ByteArray {
  ByteArray(const std::string& name, std::string_view payload) : name(name), bytes(8, '\0') {
    const uint64_t bits = 8 * payload.size();
    bytes.replace(0, 8, reinterpret_cast<const char*>(&bits), 8).append(payload);
  }
  ur_program_metadata_t entry() {
    return {
        name.c_str(), UR_PROGRAM_METADATA_TYPE_BYTE_ARRAY, bytes.size(), {.pData = bytes.data()}};
  }

  std::string name;
  std::string bytes;
};

ur_kernel_launch_property_t scratch(size_t bytes) {
  return {UR_KERNEL_LAUNCH_PROPERTY_ID_WORK_GROUP_MEMORY, {.workgroup_mem_size = bytes}};
}

class LaunchTest : public CudaTest {
 protected:
  Program build(std::string_view ptx, const std::vector<ur_program_metadata_t>& metadata = {}) {
    Program program;
    MUST(tryLoad(ptx, program, metadata));
    MUST(urProgramBuild(context, program, "--cuda-gpu-arch=sm_90"));
    return program;
  }

  Words layoutFor(size_t scratchBytes, size_t first, size_t second) {
    const Mem out = makeBuffer(context, Words(3));
    const Kernel kernel = makeKernel(build(kLayout), "layout");
    setArg(kernel, 0, out);
    MUST(urKernelSetArgLocal(kernel, 2, second, nullptr));
    MUST(urKernelSetArgLocal(kernel, 1, first, nullptr));
    MUST(tryLaunch(kernel, {1}, {}, {scratch(scratchBytes)}));
    return readBuffer(queue, out);
  }

  std::string logOf(ur_program_handle_t program) {
    return infoString(program, device, UR_PROGRAM_BUILD_INFO_LOG);
  }
};
DEVICE_SUITE(CudaLaunch, LaunchTest);

TEST_P(CudaLaunch, LocalArgumentsFollowTheScratchInOrder) {
  EXPECT_EQ(layoutFor(0, 3, 256), (Words{0, 128, 384}));
  EXPECT_EQ(layoutFor(100, 128, 16), (Words{128, 256, 272}));
  // Three doubles must not start at an odd multiple of four.
  EXPECT_EQ(layoutFor(0, 4, 24)[1] % 8, 0u);
}

TEST_P(CudaLaunch, AllLocalMemoryCanBeUsedAndMoreIsExplained) {
  const auto all = static_cast<uint32_t>(info<uint64_t>(device, UR_DEVICE_INFO_LOCAL_MEM_SIZE));
  EXPECT_EQ(layoutFor(0, 128, all - 128), (Words{0, 128, all}));
  const Kernel kernel = makeKernel(build(kLayout), "layout");
  setArgs(kernel, static_cast<void*>(nullptr), 0u, 0u);
  for (const size_t bytes : {size_t{all} + 1, SIZE_MAX}) {
    EXPECT_ERROR(ADAPTER_SPECIFIC, tryLaunch(kernel, {1}, {}, {scratch(bytes)}));
    EXPECT_SAYS(lastError(adapter), "has " + std::to_string(all));
  }
}

TEST_P(CudaLaunch, AChosenGroupKeepsTheGridWithinItsLimits) {
  const Kernel kernel = sharedKernel("add_atomically");
  const Mem total = makeBuffer(context, Words{0});
  setArgs(kernel, total, 1u);
  const size_t global[] = {1024, 131072}, offset[] = {0, 0};
  size_t group[2] = {};
  MUST(urKernelGetSuggestedLocalWorkSize(kernel, queue, 2, offset, global, group));
  EXPECT_LE(global[1] / group[1], 65535u);
  MUST(tryLaunch(kernel, {1, 131072}));
  EXPECT_EQ(readBuffer(queue, total), Words{131072});
  EXPECT_ERROR(ADAPTER_SPECIFIC, tryLaunch(kernel, {1, 65537}));
  EXPECT_SAYS(lastError(adapter), "65535");
}

TEST_P(CudaLaunch, AChosenGroupUsesTheMultiprocessorsInWholeWarps) {
  const Kernel kernel = sharedKernel("add_atomically");
  const size_t processors = info<uint32_t>(device, UR_DEVICE_INFO_MAX_COMPUTE_UNITS);
  using Range = std::array<size_t, 3>;
  for (const Range& global : {Range{1000, 1, 1},
                              {1024, 1, 1},
                              {4096, 1, 1},
                              {size_t{96} * 1021, 1, 1},
                              {100'003, 1, 1},
                              {1'000'000, 1, 1},
                              {1 << 24, 1, 1},
                              {1000, 1000, 1},
                              {3, 4096, 1},
                              {128, 128, 128},
                              {2, 4, 1000}}) {
    SCOPED_TRACE(testing::PrintToString(global));
    Range group{};
    MUST(urKernelGetSuggestedLocalWorkSize(kernel, queue, 3, Range().data(), global.data(),
                                           group.data()));
    for (size_t i = 0; i < 3; ++i) ASSERT_EQ(global[i] % group[i], 0u);
    const size_t items = global[0] * global[1] * global[2],
                 threads = group[0] * group[1] * group[2];
    EXPECT_GT(2 * (items / threads), std::min(processors, items / 32));
    EXPECT_TRUE(items % 32 != 0 || threads % 32 == 0) << threads;
    // Many small groups would start slowly.
    EXPECT_TRUE(items < 1'000'000 || threads >= 256) << threads;
  }
}

TEST_P(CudaLaunch, MetadataBoundsTheGroup) {
  const uint32_t sides[] = {8, 4};
  ByteArray largest("add@max_work_group_size",
                    {reinterpret_cast<const char*>(sides), sizeof sides});
  const ur_program_metadata_t linear{
      "add@max_linear_work_group_size", UR_PROGRAM_METADATA_TYPE_UINT32, 16, {.data32 = 16}};
  const Kernel kernel =
      makeKernel(build(embeddedFile("basic.ptx"), {largest.entry(), linear}), "add");
  const Mem buffer = zeroBuffer();
  setArgs(kernel, buffer, 1u);
  EXPECT_ERROR(INVALID_WORK_GROUP_SIZE, tryLaunch(kernel, {kCount}, {16}));
  EXPECT_ERROR(INVALID_WORK_GROUP_SIZE, tryLaunch(kernel, {8, 4}, {8, 4}));
  MUST(tryLaunch(kernel, {kCount}));
  EXPECT_EQ(readBuffer(queue, buffer), Words(kCount, 1));
}

TEST_P(CudaLaunch, MetadataRenamesAGlobal) {
  ByteArray mapping("unique@id@global_id_mapping", "table");
  const Program program = build(embeddedFile("globals.ptx"), {mapping.entry()});
  size_t size = 0;
  void* address = nullptr;
  MUST(urProgramGetGlobalVariablePointer(device, program, "unique@id", &size, &address));
  EXPECT_EQ(size, 16u);
}

TEST_P(CudaLaunch, BadMetadataAndCutImagesAreRefused) {
  Program program;
  for (const size_t bytes : {0, 3, 16}) {
    ByteArray sizes("add@reqd_work_group_size", std::string(bytes, 1));
    EXPECT_NE(tryLoad(kLayout, program, {sizes.entry()}), UR_RESULT_SUCCESS) << bytes;
  }
  const std::string_view fatbin("\x50\xed\x55\xba\1\0\x10\0\0\1\0\0\0\0\0\0", 16);
  for (const std::string_view image : {fatbin, fatbin.substr(0, 6), std::string_view("\177ELF")}) {
    EXPECT_ERROR(INVALID_BINARY, tryLoad(image, program));
    EXPECT_SAYS(lastError(adapter), "cut short");
  }
}

TEST_P(CudaLaunch, TheLogHasTheCompilersWords) {
  std::string ptx(kLayout);
  Program program;
  MUST(tryLoad(ptx.replace(ptx.find("mov"), 3, "frobnicate"), program));
  EXPECT_ERROR(PROGRAM_BUILD_FAILURE, urProgramBuild(context, program, nullptr));
  EXPECT_SAYS(lastError(adapter), "CUDA_ERROR_INVALID_PTX");
  EXPECT_SAYS(logOf(program), "frobnicate");
}

TEST_P(CudaLaunch, TheRegisterLimitTakesANumber) {
  Program program;
  MUST(tryLoad(kLayout, program));
  for (const char* options : {"maxrregcount=32", "-O2 --maxrregcount 32 -g"})
    EXPECT_SUCCESS(urProgramBuild(context, program, options));
  EXPECT_ERROR(PROGRAM_BUILD_FAILURE, urProgramBuild(context, program, "--maxrregcount=many"));
  EXPECT_SAYS(logOf(program), "'many'");
}

TEST_P(CudaLaunch, AProgramForAnotherTargetIsToldItsFlags) {
  const ur_device_binary_t spirv{UR_STRUCTURE_TYPE_DEVICE_BINARY, nullptr,
                                 UR_DEVICE_BINARY_TARGET_SPIRV64};
  uint32_t chosen = 0;
  EXPECT_ERROR(INVALID_BINARY, urDeviceSelectBinary(device, &spirv, 1, &chosen));
  EXPECT_SAYS(lastError(adapter), "-fsycl-targets=nvptx64-nvidia-cuda");
}

TEST_P(CudaLaunch, ACooperativeLaunchFitsTheSuggestedCountAndNoMore) {
  if (!(info<uint32_t>(device, UR_DEVICE_INFO_KERNEL_LAUNCH_CAPABILITIES) &
        UR_KERNEL_LAUNCH_PROPERTIES_FLAG_COOPERATIVE))
    skip("the device has no cooperative launches");
  const Kernel kernel = sharedKernel("add_atomically");
  const Mem total = makeBuffer(context, Words{0});
  setArgs(kernel, total, 1u);
  const size_t group = 256;
  uint32_t count = 0;
  MUST(urKernelSuggestMaxCooperativeGroupCount(kernel, device, 1, &group, 0, &count));
  const ur_kernel_launch_property_t together{UR_KERNEL_LAUNCH_PROPERTY_ID_COOPERATIVE,
                                             {.cooperative = 1}};
  MUST(tryLaunch(kernel, {count * group}, {group}, {together}));
  EXPECT_ERROR(OUT_OF_RESOURCES, tryLaunch(kernel, {(count + 1) * group}, {group}, {together}));
  EXPECT_SAYS(lastError(adapter), "at most " + std::to_string(count));
  EXPECT_EQ(readBuffer(queue, total), Words{count * uint32_t{group}});
}

TEST_P(CudaLaunch, ClustersComeInSyclsOrder) {
  const Kernel kernel = sharedKernel("add_atomically");
  const Mem total = makeBuffer(context, Words{0});
  setArgs(kernel, total, 1u);
  const auto tryClusters = [&](uint32_t first, uint32_t second) {
    return tryLaunch(
        kernel, {4, 3}, {1, 1},
        {{UR_KERNEL_LAUNCH_PROPERTY_ID_CLUSTER_DIMENSION, {.clusterDim = {first, second, 1}}}});
  };
  if (!(info<uint32_t>(device, UR_DEVICE_INFO_KERNEL_LAUNCH_CAPABILITIES) &
        UR_KERNEL_LAUNCH_PROPERTIES_FLAG_CLUSTER_DIMENSION)) {
    EXPECT_ERROR(UNSUPPORTED_FEATURE, tryClusters(3, 2));
    return;
  }
  MUST(tryClusters(3, 2));
  EXPECT_ERROR(INVALID_WORK_GROUP_SIZE, tryClusters(2, 3));
  MUST(tryLaunch(kernel, {32}, {},
                 {{UR_KERNEL_LAUNCH_PROPERTY_ID_CLUSTER_DIMENSION, {.clusterDim = {2, 1, 1}}}}));
  EXPECT_EQ(readBuffer(queue, total), Words{12 + 32});
}

}  // namespace
}  // namespace conformance
