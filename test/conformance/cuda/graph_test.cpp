// Native commands whose graphs allocate, as cuBLAS's do for its workspace.
#include "cuda/native.h"
#include "support/command_buffer.h"

namespace conformance {
namespace {

class AllocatingGraphTest : public CudaTest {
 protected:
  /// Records a native command that copies through a workspace.
  SyncPoint recordCopy(ur_exp_command_buffer_handle_t commands, void* to, void* from,
                       SyncPoint after) {
    struct Work {
      ur_exp_command_buffer_handle_t commands;
      CUdeviceptr to, from;
      ur_native_handle_t device, context;
    } work{commands, reinterpret_cast<CUdeviceptr>(to), reinterpret_cast<CUdeviceptr>(from)};
    MUST(urDeviceGetNativeHandle(device, &work.device));
    MUST(urContextGetNativeHandle(context, &work.context));
    const auto record = [](void* given) {
      const Work& work = *static_cast<Work*>(given);
      ur_native_handle_t handle = 0;
      MUST(urCommandBufferGetNativeHandleExp(work.commands, &handle));
      auto* graph = reinterpret_cast<CUgraph>(handle);
      CUDA_MEM_ALLOC_NODE_PARAMS block{.bytesize = kBytes};
      block.poolProps.allocType = CU_MEM_ALLOCATION_TYPE_PINNED;
      block.poolProps.location = {CU_MEM_LOCATION_TYPE_DEVICE, static_cast<int>(work.device)};
      CUgraphNode nodes[4] = {};
      MUST_CU(cuGraphAddMemAllocNode, nodes, graph, nullptr, 0, &block);
      const CUdeviceptr way[] = {work.from, block.dptr, work.to};
      for (size_t i = 0; i < 2; ++i) {
        const CUDA_MEMCPY3D copy{.srcMemoryType = CU_MEMORYTYPE_DEVICE,
                                 .srcDevice = way[i],
                                 .dstMemoryType = CU_MEMORYTYPE_DEVICE,
                                 .dstDevice = way[i + 1],
                                 .WidthInBytes = kBytes,
                                 .Height = 1,
                                 .Depth = 1};
        MUST_CU(cuGraphAddMemcpyNode, &nodes[i + 1], graph, &nodes[i], 1, &copy,
                reinterpret_cast<CUcontext>(work.context));
      }
      MUST_CU(cuGraphAddMemFreeNode, &nodes[3], graph, &nodes[2], 1, block.dptr);
    };
    SyncPoint point = 0;
    MUST(
        urCommandBufferAppendNativeCommandExp(commands, record, &work, nullptr, 1, &after, &point));
    return point;
  }

  /// Gives whether the finalized command buffer was one graph of the driver's.
  bool runAroundKernels(bool isUpdatable) {
    useFreshContext();
    const Program program = buildProgram(context, device, "basic");
    const Kernel kernel = makeKernel(program, "add");
    const Allocation first(context, device, UR_USM_TYPE_DEVICE, kBytes);
    const Allocation second(context, device, UR_USM_TYPE_DEVICE, kBytes);
    write(first.get(), Words(kCount));
    const ur_exp_command_buffer_desc_t desc{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC, nullptr,
                                            isUpdatable};
    CommandBuffer commands;
    MUST(urCommandBufferCreateExp(context, device, &desc, commands.out()));
    const auto recordAdd = [&](void* data, uint32_t amount, const Links& links) {
      const size_t items = kCount, offset = 0;
      setArgs(kernel, data, amount);
      return append(links, urCommandBufferAppendKernelLaunchExp, commands.get(), kernel.get(), 1,
                    &offset, &items, nullptr, 0, nullptr);
    };
    Command middle = nullptr;
    SyncPoint last = recordAdd(first.get(), 1, {});
    last = recordCopy(commands, second.get(), first.get(), last);
    last =
        recordAdd(second.get(), 10, {.after = {last}, .command = isUpdatable ? &middle : nullptr});
    last = recordCopy(commands, first.get(), second.get(), last);
    recordAdd(first.get(), 100, {.after = {last}});

    MUST(urAdapterSetLoggerCallback(adapter, keep, &log_, UR_LOGGER_LEVEL_DEBUG));
    MUST(urCommandBufferFinalizeExp(commands));
    MUST(urAdapterSetLoggerCallbackLevel(adapter, UR_LOGGER_LEVEL_QUIET));
    EXPECT_EQ(log_.find("replayed"), log_.npos) << log_;
    submit(queue, commands);
    const uint32_t amount = isUpdatable ? 20 : 10;
    const ur_exp_command_buffer_update_value_arg_desc_t value{
        UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_UPDATE_VALUE_ARG_DESC,
        nullptr,
        1,
        sizeof amount,
        nullptr,
        &amount};
    const ur_exp_command_buffer_update_kernel_launch_desc_t update{
        .stype = UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_UPDATE_KERNEL_LAUNCH_DESC,
        .hCommand = middle,
        .numNewValueArgs = 1,
        .pNewValueArgList = &value};
    if (isUpdatable) MUST(urCommandBufferUpdateKernelLaunchExp(commands, 1, &update));
    submit(queue, commands);
    EXPECT_EQ(read(first.get()), Words(kCount, 212 + amount));
    ur_native_handle_t graph = 0;
    return urCommandBufferGetNativeHandleExp(commands, &graph) == UR_RESULT_SUCCESS;
  }

 private:
  static void keep(ur_logger_level_t, const char* text, void* log) {
    *static_cast<std::string*>(log) += text;
  }

  std::string log_;
};
DEVICE_SUITE(CudaGraphThatAllocates, AllocatingGraphTest);

TEST_P(CudaGraphThatAllocates, StaysOneGraphWhereTheDriverCanMoveIt) {
  int version = 0;
  MUST_CU(cuDriverGetVersion, &version);
  const bool isConcurrent = info<uint32_t>(device, UR_DEVICE_INFO_USM_SINGLE_SHARED_SUPPORT) &
                            UR_DEVICE_USM_ACCESS_CAPABILITY_FLAG_CONCURRENT_ACCESS;
  EXPECT_EQ(runAroundKernels(false), version >= 12090 && isConcurrent);
}

TEST_P(CudaGraphThatAllocates, RunsBetweenThePartsOfAnUpdatableOne) {
  EXPECT_FALSE(runAroundKernels(true));
}

}  // namespace
}  // namespace conformance
