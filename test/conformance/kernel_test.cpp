#include <algorithm>
#include <array>

#include "support/usm.h"

namespace conformance {
namespace {

DEVICE_SUITE(Kernels, DeviceTest);

using Size3 = std::array<size_t, 3>;

TEST_P(Kernels, Queries) {
  const Kernel kernel = sharedKernel("add");
  EXPECT_QUERY(kString, kernel, UR_KERNEL_INFO_FUNCTION_NAME);
  EXPECT_QUERY(kU32, kernel, UR_KERNEL_INFO_REFERENCE_COUNT);
  EXPECT_QUERY(kHandle, kernel, UR_KERNEL_INFO_CONTEXT);
  EXPECT_QUERY(kHandle, kernel, UR_KERNEL_INFO_PROGRAM);
  EXPECT_QUERY(kString, kernel, UR_KERNEL_INFO_ATTRIBUTES);
  EXPECT_QUERY(kU32.optional(), kernel, UR_KERNEL_INFO_NUM_REGS);
  EXPECT_QUERY(kArray<uint32_t>.optional(), kernel, UR_KERNEL_INFO_SPILL_MEM_SIZE);
  EXPECT_EQ(infoString(kernel, UR_KERNEL_INFO_FUNCTION_NAME), "add");
  EXPECT_EQ(info<ur_context_handle_t>(kernel, UR_KERNEL_INFO_CONTEXT), context);
  EXPECT_EQ(info<ur_program_handle_t>(kernel, UR_KERNEL_INFO_PROGRAM), sharedProgram());
}

TEST_P(Kernels, KnowTheirCountOfArguments) {
  requireParameters();
  const Kernel kernel = sharedKernel("add");
  EXPECT_QUERY(kU32, kernel, UR_KERNEL_INFO_NUM_ARGS);
  EXPECT_EQ(info<uint32_t>(kernel, UR_KERNEL_INFO_NUM_ARGS), 2u);
}

TEST_P(Kernels, GroupQueries) {
  const Kernel kernel = sharedKernel("add");
  EXPECT_QUERY(kValue<Size3>.optional(), kernel, device, UR_KERNEL_GROUP_INFO_GLOBAL_WORK_SIZE);
  EXPECT_QUERY(kSize, kernel, device, UR_KERNEL_GROUP_INFO_WORK_GROUP_SIZE);
  EXPECT_QUERY(kValue<Size3>, kernel, device, UR_KERNEL_GROUP_INFO_COMPILE_WORK_GROUP_SIZE);
  EXPECT_QUERY(kSize, kernel, device, UR_KERNEL_GROUP_INFO_LOCAL_MEM_SIZE);
  EXPECT_QUERY(kSize, kernel, device, UR_KERNEL_GROUP_INFO_PREFERRED_WORK_GROUP_SIZE_MULTIPLE);
  EXPECT_QUERY(kSize, kernel, device, UR_KERNEL_GROUP_INFO_PRIVATE_MEM_SIZE);
  EXPECT_QUERY(kValue<Size3>.optional(), kernel, device,
               UR_KERNEL_GROUP_INFO_COMPILE_MAX_WORK_GROUP_SIZE);
  EXPECT_QUERY(kSize.optional(), kernel, device,
               UR_KERNEL_GROUP_INFO_COMPILE_MAX_LINEAR_WORK_GROUP_SIZE);
  const auto limit = info<size_t>(kernel, device, UR_KERNEL_GROUP_INFO_WORK_GROUP_SIZE);
  EXPECT_GT(limit, 0u);
  EXPECT_LE(limit, info<size_t>(device, UR_DEVICE_INFO_MAX_WORK_GROUP_SIZE));
}

TEST_P(Kernels, SubGroupQueries) {
  EXPECT_GE(info<uint32_t>(device, UR_DEVICE_INFO_MAX_NUM_SUB_GROUPS), 1u);
  const Kernel kernel = sharedKernel("add");
  EXPECT_QUERY(kU32, kernel, device, UR_KERNEL_SUB_GROUP_INFO_MAX_SUB_GROUP_SIZE);
  EXPECT_QUERY(kU32, kernel, device, UR_KERNEL_SUB_GROUP_INFO_MAX_NUM_SUB_GROUPS);
  EXPECT_QUERY(kU32, kernel, device, UR_KERNEL_SUB_GROUP_INFO_COMPILE_NUM_SUB_GROUPS);
  EXPECT_QUERY(kU32, kernel, device, UR_KERNEL_SUB_GROUP_INFO_SUB_GROUP_SIZE_INTEL);
  EXPECT_GT(info<uint32_t>(kernel, device, UR_KERNEL_SUB_GROUP_INFO_MAX_SUB_GROUP_SIZE), 0u);
}

TEST_P(Kernels, RequiredGroupSizeIsReported) {
  const auto query = UR_KERNEL_GROUP_INFO_COMPILE_WORK_GROUP_SIZE;
  EXPECT_EQ(info<Size3>(sharedKernel("fixed_group"), device, query), (Size3{4, 2, 1}));
  EXPECT_EQ(info<Size3>(sharedKernel("add"), device, query), (Size3{0, 0, 0}));
}

TEST_P(Kernels, UnknownNameIsRefused) {
  Kernel kernel;
  EXPECT_ERROR(INVALID_KERNEL_NAME, urKernelCreate(sharedProgram(), "ad", kernel.out()));
}

TEST_P(Kernels, ValuesOfEverySize) {
  struct Record {
    uint8_t tag;
    uint32_t words[3];
    uint64_t wide;
  };
  const Kernel kernel = sharedKernel("values");
  const Mem out = makeBuffer(context, Words(9));
  setArgs(kernel, out, uint8_t{200}, uint16_t{60000}, uint64_t{3} << 32, 1.25f,
          std::array<uint32_t, 4>{10, 11, 12, 13}, Record{20, {21, 22, 23}, uint64_t{24} << 32});
  launch(queue, kernel, 1);
  EXPECT_DATA(readBuffer(queue, out), (Words{200, 60000, 3, 5, 10, 13, 20, 23, 24}));
}

TEST_P(Kernels, LocalMemory) {
  const size_t items = 16;
  const size_t group = 8;
  const size_t offset = 0;
  Words data = sequence(items);
  for (uint32_t& word : data) word |= (word + 100) << 16;
  const Mem buffer = makeBuffer(context, data);
  const Kernel kernel = sharedKernel("reverse_groups");
  setArgs(kernel, buffer);
  MUST(urKernelSetArgLocal(kernel, 2, group * sizeof(uint32_t), nullptr));
  MUST(urKernelSetArgLocal(kernel, 1, group * sizeof(uint32_t), nullptr));
  MUST(urEnqueueKernelLaunch(queue, kernel, 1, &offset, &items, &group, 0, nullptr, 0, nullptr,
                             nullptr));
  std::reverse(data.begin(), data.begin() + group);
  std::reverse(data.begin() + group, data.end());
  EXPECT_DATA(readBuffer(queue, buffer), data);
}

TEST_P(Kernels, BufferMayBeReadOnlyOrNull) {
  const Kernel kernel = sharedKernel("load_or_default");
  const Mem out = makeBuffer(context, Words{0});
  const Mem in = makeBuffer(context, Words{5}, UR_MEM_FLAG_READ_ONLY);
  const ur_kernel_arg_mem_obj_properties_t readOnly{UR_STRUCTURE_TYPE_KERNEL_ARG_MEM_OBJ_PROPERTIES,
                                                    nullptr, UR_MEM_FLAG_READ_ONLY};
  setArgs(kernel, out, in, 8u);
  MUST(urKernelSetArgMemObj(kernel, 1, &readOnly, in));
  launch(queue, kernel, 1);
  EXPECT_DATA(readBuffer(queue, out), Words{5});
  MUST(urKernelSetArgMemObj(kernel, 1, nullptr, nullptr));
  launch(queue, kernel, 1);
  EXPECT_DATA(readBuffer(queue, out), Words{8});
}

TEST_P(Kernels, PointerMayBeInteriorOrNull) {
  const Allocation in(context, device, usmTypes(device)[0], 4 * sizeof(uint32_t));
  in.write(queue, sequence(4, 50));
  const Kernel kernel = sharedKernel("load_or_default");
  const Mem out = makeBuffer(context, Words{0});
  setArgs(kernel, out, in.get() + 2 * sizeof(uint32_t), 8u);
  launch(queue, kernel, 1);
  EXPECT_DATA(readBuffer(queue, out), Words{52});
  MUST(urKernelSetArgPointer(kernel, 1, nullptr, nullptr));
  launch(queue, kernel, 1);
  EXPECT_DATA(readBuffer(queue, out), Words{8});
}

TEST_P(Kernels, IndirectAccessReachesUsmThatIsNoArgument) {
  for (const ur_usm_type_t type : usmTypes(device)) {
    const Allocation memory(context, device, type, sizeof(uint32_t));
    memory.write(queue, Words{0});
    const Kernel kernel = sharedKernel("store_at");
    const ur_bool_t enable = true;
    MUST(urKernelSetExecInfo(kernel, UR_KERNEL_EXEC_INFO_USM_INDIRECT_ACCESS, sizeof enable,
                             nullptr, &enable));
    setArgs(kernel, reinterpret_cast<uint64_t>(memory.get()), 17u);
    launch(queue, kernel, 1);
    EXPECT_DATA(memory.read(queue), Words{17}) << nameOf(type);
  }
}

TEST_P(Kernels, ListedPointersReachUsmThatIsNoArgument) {
  const Allocation memory(context, device, usmTypes(device)[0], sizeof(uint32_t));
  memory.write(queue, Words{0});
  const Kernel kernel = sharedKernel("store_at");
  const void* pointer = memory.get();
  MUST(
      urKernelSetExecInfo(kernel, UR_KERNEL_EXEC_INFO_USM_PTRS, sizeof pointer, nullptr, &pointer));
  setArgs(kernel, reinterpret_cast<uint64_t>(pointer), 17u);
  launch(queue, kernel, 1);
  EXPECT_DATA(memory.read(queue), Words{17});
}

// libsycl treats a refusal as fatal.
TEST_P(Kernels, CacheHintIsAccepted) {
  const ur_kernel_cache_config_t config = UR_KERNEL_CACHE_CONFIG_LARGE_DATA;
  EXPECT_SUCCESS(urKernelSetExecInfo(sharedKernel("add"), UR_KERNEL_EXEC_INFO_CACHE_CONFIG,
                                     sizeof config, nullptr, &config));
}

TEST_P(Kernels, ArgumentsPersistAndAreCapturedAtLaunch) {
  const Kernel kernel = sharedKernel("add");
  const Mem first = zeroBuffer();
  const Mem second = zeroBuffer();
  fillSlowly(queue, first, 100);  // Keeps the launches waiting while their arguments change.
  setArgs(kernel, first, 1u);
  launch(queue, kernel, kCount);
  setArg(kernel, 1, 20u);
  launch(queue, kernel, kCount);
  setArg(kernel, 0, second);
  launch(queue, kernel, kCount);
  EXPECT_DATA(readBuffer(queue, first), Words(kCount, 121));
  EXPECT_DATA(readBuffer(queue, second), Words(kCount, 20));
}

TEST_P(Kernels, TwoHandlesHaveSeparateArguments) {
  const Kernel one = sharedKernel("add");
  const Kernel other = sharedKernel("add");
  const Mem buffer = zeroBuffer();
  setArgs(one, buffer, 1u);
  setArgs(other, buffer, 20u);
  launch(queue, one, kCount);
  launch(queue, other, kCount);
  EXPECT_DATA(readBuffer(queue, buffer), Words(kCount, 21));
}

TEST_P(Kernels, WrongIndexIsReportedWhenSet) {
  requireParameters();
  const Kernel kernel = sharedKernel("add");
  const uint32_t value = 0;
  EXPECT_ERROR(INVALID_KERNEL_ARGUMENT_INDEX,
               urKernelSetArgValue(kernel, 2, sizeof value, nullptr, &value));
  EXPECT_ERROR(INVALID_KERNEL_ARGUMENT_INDEX, urKernelSetArgLocal(kernel, 2, 16, nullptr));
  EXPECT_ERROR(INVALID_KERNEL_ARGUMENT_INDEX,
               urKernelSetArgMemObj(kernel, 2, nullptr, zeroBuffer()));
}

TEST_P(Kernels, WrongPointerIndexIsReportedWhenSet) {
  requireParameters();
  const Allocation memory(context, device, usmTypes(device)[0], 4);
  EXPECT_ERROR(INVALID_KERNEL_ARGUMENT_INDEX,
               urKernelSetArgPointer(sharedKernel("add"), 2, nullptr, memory.get()));
}

TEST_P(Kernels, WrongSizeIsReportedWhenSet) {
  requireParameters();
  const uint64_t value = 0;
  EXPECT_ERROR(INVALID_KERNEL_ARGUMENT_SIZE,
               urKernelSetArgValue(sharedKernel("add"), 1, sizeof value, nullptr, &value));
}

TEST_P(Kernels, AnEmptyLocalArgumentIsRefused) {
  requireParameters();
  EXPECT_ERROR(INVALID_KERNEL_ARGUMENT_SIZE,
               urKernelSetArgLocal(sharedKernel("reverse_groups"), 1, 0, nullptr));
}

}  // namespace
}  // namespace conformance
