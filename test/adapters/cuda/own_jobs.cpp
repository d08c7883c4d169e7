// CUDA's part of the fault sweep, which fails each driver call in turn: extra jobs, and a
// description of the stand-in.
#include "cuda/stand_in_test.hpp"
#include "cuda/symbols.hpp"
#include "job.hpp"

namespace conformance {
namespace {

void graphs(Job& job) {
  auto* queue = job.queue();
  const Mem first = job.buffer(Words(kItems)), second = job.buffer(Words(kItems));
  const Kernel kernel = job.kernel("add");
  job.setArgs(kernel, second, 1);
  const ur_exp_command_buffer_desc_t desc{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC, nullptr, true,
                                          true};
  CommandBuffer commands;
  TRY(urCommandBufferCreateExp(job.context, job.devices[0], &desc, commands.out()));
  const uint32_t five = 5;
  Command command = nullptr;
  TRY(tryAppend({}, urCommandBufferAppendMemBufferFillExp, commands.get(), first.get(), &five, 4, 0,
                kLength));
  TRY(tryAppend({}, urCommandBufferAppendMemBufferCopyExp, commands.get(), first.get(),
                second.get(), 0, 0, kLength));
  TRY(tryAppend({.command = &command}, urCommandBufferAppendKernelLaunchExp, commands.get(),
                kernel.get(), 1, &kZero, &kItems, nullptr, 0, nullptr));
  TRY(tryAppend({}, urCommandBufferAppendMemBufferCopyExp, commands.get(), first.get(), first.get(),
                0, 0, kLength));
  ur_native_handle_t child = 0;
  TRY(urCommandBufferGetNativeHandleExp(commands, &child));
  CUgraphNode node = nullptr;
  if (DRIVER(cuGraphAddEmptyNode)(&node, reinterpret_cast<CUgraph>(child), nullptr, 0) !=
      CUDA_SUCCESS)
    return;
  TRY(urCommandBufferFinalizeExp(commands));
  TRY(urEnqueueCommandBufferExp(queue, commands, 0, nullptr, nullptr));
  job.expect(queue, second, Words(kItems, 6));
  const ur_exp_command_buffer_update_value_arg_desc_t value{
      UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_UPDATE_VALUE_ARG_DESC,
      nullptr,
      1,
      sizeof five,
      nullptr,
      &five};
  const ur_exp_command_buffer_update_kernel_launch_desc_t update{
      .stype = UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_UPDATE_KERNEL_LAUNCH_DESC,
      .hCommand = command,
      .numNewValueArgs = 1,
      .pNewValueArgList = &value};
  TRY(urCommandBufferUpdateKernelLaunchExp(commands, 1, &update));
  TRY(urEnqueueCommandBufferExp(queue, commands, 0, nullptr, nullptr));
  job.expect(queue, second, Words(kItems, 10));
}

void moreEventsThanThePoolHolds(Job& job) {
  // Only the last few events are newly created, so inject the failure after the pool is used up.
  Job::disarm();
  auto* queue = job.queue();
  std::vector<Event> events(1024);
  for (Event& event : events) MUST(urEnqueueEventsWait(queue, 0, nullptr, event.out()));
  job.arm();
  for (int i = 0; i < 2; ++i)
    TRY(urEnqueueEventsWait(queue, 0, nullptr, events.emplace_back().out()));
}

void freeMemory(Job& job) {
  uint64_t free = 0;
  TRY(urDeviceGetInfo(job.devices[0], UR_DEVICE_INFO_GLOBAL_MEM_FREE, sizeof free, &free, nullptr));
}

void muchLocalMemory(Job& job) {
  auto* queue = job.queue();
  const Mem buffer = job.buffer(Words(kItems));
  const Kernel kernel = job.kernel("add");
  job.setArgs(kernel, buffer, 1);
  job.launch(queue, kernel, {},
             {{UR_KERNEL_LAUNCH_PROPERTY_ID_WORK_GROUP_MEMORY, {.workgroup_mem_size = 100'000}}});
  job.expect(queue, buffer, Words(kItems, 1));
}

/// A kernel that waits for the host's signal, and then stores to an invalid address.
class WildKernel : public Hang {
 public:
  WildKernel(ur_context_handle_t context, ur_device_handle_t device, ur_queue_handle_t queue)
      : flag_(context, device, UR_USM_TYPE_HOST, sizeof(uint32_t)) {
    set(0);
    size_t size = kSource.size();
    const auto* bytes = reinterpret_cast<const uint8_t*>(kSource.data());
    MUST(urProgramCreateWithBinary(context, 1, &device, &size, &bytes, nullptr, program_.out()));
    MUST(urProgramBuild(context, program_, nullptr));
    kernel_ = makeKernel(program_, "wild");
    setArgs(kernel_, flag_.get());
    event = launch(queue, kernel_, 1);
  }

  void loseDevice() override { set(1); }
  void recover() override { STAND_IN(ClearFault)(); }

 private:
  static constexpr std::string_view kSource = R"(.version 7.0
.target sm_50
.address_size 64
.visible .entry wild(.param .u64 flag) {
  .reg .pred %closed;
  .reg .u32 %r;
  .reg .u64 %p;
  ld.param.u64 %p, [flag];
again:
  ld.volatile.u32 %r, [%p];
  setp.eq.u32 %closed, %r, 0;
  @%closed bra again;
  mov.u64 %p, 64;
  st.global.u32 [%p], %r;
  ret;
})";

  void set(uint32_t value) {
    std::atomic_ref(*reinterpret_cast<uint32_t*>(flag_.get())).store(value);
  }

  Allocation flag_;
  Program program_;
  Kernel kernel_;
};

constexpr NamedJob kJobs[] = {JOB(graphs), JOB(moreEventsThanThePoolHolds), JOB(freeMemory),
                              JOB(muchLocalMemory)};

}  // namespace

std::span<const NamedJob> ownJobs() { return kJobs; }

const Double& theDouble() {
#define NAME(name, ...) #name,
  static const Double standIn{
      "libcuda.so.1",
      "cudaStandIn",
      CUDA_STAND_IN_KIND_COUNT,
      "CUDA_ERROR_",
      CUDA_ERROR_UNKNOWN,
      CUDA_ERROR_OUT_OF_MEMORY,
      "cuMemAlloc",
      "cuEventQuery",
      CUDA_STAND_IN_ALLOCATIONS,
      "cuLaunchKernel",
      CUDA_ERROR_INVALID_VALUE,
      {URCHIN_CUDA_12_0_FUNCTIONS(NAME) URCHIN_CUDA_12_4_FUNCTIONS(NAME)},
      // These are called once in a process, so test_discovery.py fails them.
      {"cuInit", "cuDriverGetVersion", "cuDeviceGetCount", "cuDeviceGet", "cuDeviceGetName",
       "cuDeviceGetUuid", "cuDeviceGetPCIBusId", "cuDeviceTotalMem", "cuDeviceGetAttribute",
       "cuDevicePrimaryCtxRetain",
       // These only describe another call's failure, or follow a failure, or run on the callbacks'
       // thread.
       "cuGetErrorName", "cuGetErrorString", "cuMemcpyPeerAsync",
       "cuThreadExchangeStreamCaptureMode",
       // Only the API of later releases has host tasks.
       "cuLaunchHostFunc"},
      /*makesContexts=*/false,
      /*isGpu=*/true,
      /*spareStreams=*/8};
  return standIn;
}

std::unique_ptr<Hang> startHang(ur_context_handle_t context, ur_device_handle_t device,
                                ur_queue_handle_t queue) {
  return std::make_unique<WildKernel>(context, device, queue);
}

void freeThroughDriver(ur_platform_handle_t, ur_native_handle_t, void* memory) {
  MUST_CU(cuMemFree, reinterpret_cast<CUdeviceptr>(memory));
}

Program Job::load(const char* module, size_t device) {
  const std::string_view ptx = embeddedFile(std::string(module) + ".ptx");
  size_t size = ptx.size();
  const auto* bytes = reinterpret_cast<const uint8_t*>(ptx.data());
  Program program;
  TRY(urProgramCreateWithBinary(context, 1, &devices[device], &size, &bytes, nullptr,
                                program.out()));
  return program;
}

}  // namespace conformance
