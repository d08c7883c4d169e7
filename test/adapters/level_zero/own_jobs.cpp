// What the fault sweep needs to know of Level Zero.
#include "job.hpp"
#include "level_zero/driver.hpp"
#include "level_zero/symbols.hpp"
#include "support/image.h"

namespace conformance {
namespace {

void kernelState(Job& job) {
  auto* queue = job.queue();
  const Mem buffer = job.buffer(Words(kItems));
  const Kernel kernel = job.kernel("add");
  const ur_bool_t yes = true;
  const ur_kernel_cache_config_t cache = UR_KERNEL_CACHE_CONFIG_LARGE_DATA;
  TRY(urKernelSetExecInfo(kernel, UR_KERNEL_EXEC_INFO_USM_INDIRECT_ACCESS, sizeof yes, nullptr,
                          &yes));
  TRY(urKernelSetExecInfo(kernel, UR_KERNEL_EXEC_INFO_CACHE_CONFIG, sizeof cache, nullptr, &cache));
  job.setArgs(kernel, buffer, 1);
  const size_t half = kItems / 2;
  for (const size_t offset : {half, kZero})
    TRY(urEnqueueKernelLaunch(queue, kernel, 1, &offset, &half, nullptr, 0, nullptr, 0, nullptr,
                              nullptr));
  size_t size = 0;
  TRY(urKernelGetInfo(kernel, UR_KERNEL_INFO_ATTRIBUTES, 0, nullptr, &size));
  job.expect(queue, buffer, Words(kItems, 1));
}

void programQueries(Job& job) {
  const Program program = job.load("basic");
  TRY(urProgramBuild(job.context, program, nullptr));
  size_t size = 0;
  TRY(tolerating(UR_RESULT_ERROR_UNSUPPORTED_ENUMERATION,
                 urDeviceGetInfo(job.devices[0], UR_DEVICE_INFO_GLOBAL_MEM_FREE, sizeof size, &size,
                                 nullptr)));
  TRY(urProgramGetInfo(program, UR_PROGRAM_INFO_BINARY_SIZES, sizeof size, &size, nullptr));
  void* address = nullptr;
  TRY(tolerating(UR_RESULT_ERROR_INVALID_KERNEL_NAME,
                 urProgramGetFunctionPointer(job.devices[0], program, "absent", &address)));
  const Kernel kernel = job.kernelOf(program, "add");
  ur_native_handle_t native = 0;
  TRY(urKernelGetNativeHandle(kernel, &native));
  Kernel imported;
  TRY(urKernelCreateWithNativeHandle(native, job.context, program, nullptr, imported.out()));
}

void anUnlinkedProgram(Job& job) {
  const Program program = job.load("caller");
  EXPECT_NE(urProgramBuildExp(program, 1, job.devices.data(), nullptr), UR_RESULT_SUCCESS);
}

void imagesAndSamplers(Job& job) {
  auto* queue = job.queue();
  const ur_sampler_desc_t modes{UR_STRUCTURE_TYPE_SAMPLER_DESC};
  Sampler sampler;
  TRY(urSamplerCreate(job.context, &modes, sampler.out()));
  const ur_rect_region_t size{8, 8, 1};
  const ur_image_desc_t desc = describeImage(UR_MEM_TYPE_IMAGE2D, size);
  Mem from, to;
  for (Mem* image : {&from, &to})
    TRY(urMemImageCreate(job.context, 0, &kBytePixels, &desc, nullptr, image->out()));
  TRY(urEnqueueMemImageCopy(queue, from, to, {}, {}, size, 0, nullptr, nullptr));
}

void aCommandQueueAndASignalledEvent(Job& job) {
  ur_native_handle_t context = 0, device = 0;
  TRY(urContextGetNativeHandle(job.context, &context));
  TRY(urDeviceGetNativeHandle(job.devices[0], &device));
  const ze_command_queue_desc_t desc{ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC};
  ze_command_queue_handle_t native = nullptr;
  if (ZE(zeCommandQueueCreate)(reinterpret_cast<ze_context_handle_t>(context),
                               reinterpret_cast<ze_device_handle_t>(device), &desc,
                               &native) != ZE_RESULT_SUCCESS)
    return;
  const ur_queue_native_properties_t owned{UR_STRUCTURE_TYPE_QUEUE_NATIVE_PROPERTIES, nullptr,
                                           true};
  Queue queue;
  TRY(urQueueCreateWithNativeHandle(reinterpret_cast<ur_native_handle_t>(native), job.context,
                                    job.devices[0], &owned, queue.out()));
  Event signalled;
  TRY(urEventCreateWithNativeHandle(0, job.context, nullptr, signalled.out()));
  job.expect(queue, job.buffer(sequence(kItems)), sequence(kItems), {signalled});
}

void aNativeCommandInAGraph(Job& job) {
  const ur_exp_command_buffer_desc_t desc{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC};
  CommandBuffer commands;
  TRY(urCommandBufferCreateExp(job.context, job.devices[0], &desc, commands.out()));
  ur_native_handle_t list = 0;
  TRY(tolerating(UR_RESULT_ERROR_UNSUPPORTED_FEATURE,
                 urCommandBufferGetNativeHandleExp(commands, &list)));
  if (list == 0) return;
  TRY(urCommandBufferFinalizeExp(commands));
  auto* queue = job.queue();
  for (int run = 0; run < 2; ++run)
    TRY(urEnqueueCommandBufferExp(queue, commands, 0, nullptr, nullptr));
}

void anUpdatedGraph(Job& job) {
  auto* queue = job.queue();
  const Mem buffer = job.buffer(Words(kItems));
  const Kernel kernel = job.kernel("add");
  job.setArgs(kernel, buffer, 1);
  const ur_exp_command_buffer_desc_t desc{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC, nullptr, true,
                                          true};
  CommandBuffer commands;
  TRY(urCommandBufferCreateExp(job.context, job.devices[0], &desc, commands.out()));
  // The command buffer first resets the data, since a failed run may have done some of its
  // commands.
  const uint32_t five = 5;
  TRY(tryAppend({}, urCommandBufferAppendMemBufferFillExp, commands.get(), buffer.get(), &five, 4,
                0, kLength));
  Command command = nullptr;
  TRY(tryAppend({.command = &command}, urCommandBufferAppendKernelLaunchExp, commands.get(),
                kernel.get(), 1, &kZero, &kItems, &kItems, 0, nullptr));
  TRY(urCommandBufferFinalizeExp(commands));
  const ur_exp_command_buffer_update_value_arg_desc_t amount{
      UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_UPDATE_VALUE_ARG_DESC, nullptr, 1, 4, nullptr, &five};
  const ur_exp_command_buffer_update_kernel_launch_desc_t update{
      .stype = UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_UPDATE_KERNEL_LAUNCH_DESC,
      .hCommand = command,
      .numNewValueArgs = 1,
      .pNewValueArgList = &amount};
  TRY(urCommandBufferUpdateKernelLaunchExp(commands, 1, &update));
  for (int run = 0; run < 2; ++run)
    TRY(urEnqueueCommandBufferExp(queue, commands, 0, nullptr, nullptr));
  job.expect(queue, buffer, Words(kItems, 10));
}

void contextsAndForeignPointers(Job& job) {
  Context other;
  TRY(urContextCreate(1, job.devices.data(), nullptr, other.out()));
  ur_usm_type_t type{};
  TRY(urUSMGetMemAllocInfo(other, job.usm(UR_USM_TYPE_HOST), UR_USM_ALLOC_INFO_TYPE, sizeof type,
                           &type, nullptr));
  int atomics = 0;
  TRY(urUsmP2PPeerAccessGetInfoExp(job.devices[0], job.devices[1],
                                   UR_EXP_PEER_INFO_UR_PEER_ATOMICS_SUPPORT, sizeof atomics,
                                   &atomics, nullptr));
}

constexpr NamedJob kJobs[] = {JOB(kernelState),
                              JOB(programQueries),
                              JOB(anUnlinkedProgram),
                              JOB(imagesAndSamplers),
                              JOB(aCommandQueueAndASignalledEvent),
                              JOB(aNativeCommandInAGraph),
                              JOB(anUpdatedGraph),
                              JOB(contextsAndForeignPointers)};

class ClosedGate : public Hang {
 public:
  ClosedGate(ur_context_handle_t context, ur_queue_handle_t queue) : gate_(context) {
    MUST(urEnqueueEventsWait(queue, 1, gate_.give().list(), event.out()));
  }

  void loseDevice() override { TEST_DRIVER(LoseDevice)(); }
  void recover() override { TEST_DRIVER(RecoverDevice)(); }

 private:
  Gate gate_;
};

Double describe() {
#define NAME(name) #name,
  Double driver{
      getenv("ZE_ENABLE_ALT_DRIVERS"),
      "zeTestDriver",
      ZE_TEST_DRIVER_KIND_COUNT,
      "ZE_RESULT_ERROR_",
      ZE_RESULT_ERROR_UNKNOWN,
      ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY,
      "zeMemAllocDevice",
      "zeEventQueryStatus",
      ZE_TEST_DRIVER_ALLOCATIONS,
      "zeCommandListAppendLaunchKernel",
      ZE_RESULT_ERROR_INVALID_GLOBAL_NAME,
      {URCHIN_ZE_FUNCTIONS(NAME) URCHIN_ZE_NEWER_FUNCTIONS(NAME)},
      // The first two never reach the driver, and the third only describes another call's failure.
      {"zelCheckIsLoaderInTearDown", "zelLoaderTranslateHandle", "zeDriverGetLastErrorDescription",
       // This is called only after zeInit has failed.
       "zeInitDrivers",
       // This is called only for memory that the application got from the driver itself.
       "zeMemGetAddressRange"}};
  driver.makesContexts = true;
  // These are called once in a process, so test_discovery.py fails them.
  for (const std::string& name : driver.functions) {
    if (name == "zeInit" || name == "zesInit" || name == "zeDevicePciGetPropertiesExt" ||
        name.starts_with("zeDriverGet") ||
        (name.starts_with("zeDeviceGet") && !name.ends_with("Timestamps") &&
         !name.ends_with("P2PProperties")))
      driver.outOfReach.insert(name);
  }
  // Only the loader's check of handle lifetimes makes us call it.
  driver.outOfReach.insert("zeCommandListReset");
  if (std::string_view(getenv("ZE_TEST_DRIVER_MODE")).starts_with("old"))
    driver.outOfReach.insert(
        {"zesDriverGet", "zesDriverGetDeviceByUuidExp", "zesDeviceEnumMemoryModules",
         "zesMemoryGetProperties", "zesMemoryGetState", "zeCommandListHostSynchronize",
         "zeCommandListImmediateAppendCommandListsExp", "zeCommandListGetNextCommandIdExp",
         "zeCommandListUpdateMutableCommandsExp"});
  return driver;
}

}  // namespace

std::span<const NamedJob> ownJobs() { return kJobs; }

const Double& theDouble() {
  static const Double driver = describe();
  return driver;
}

std::unique_ptr<Hang> startHang(ur_context_handle_t context, ur_device_handle_t,
                                ur_queue_handle_t queue) {
  return std::make_unique<ClosedGate>(context, queue);
}

void freeThroughDriver(ur_platform_handle_t, ur_native_handle_t context, void* memory) {
  EXPECT_EQ(ZE(zeMemFree)(reinterpret_cast<ze_context_handle_t>(context), memory),
            ZE_RESULT_SUCCESS);
}

Program Job::load(const char* module, size_t device) { return loadSpirv(module, device); }

}  // namespace conformance
