#include "job.hpp"
#include "support/image.h"

namespace conformance {
namespace {

void launches(Job& job) {
  auto* queue = job.queue(UR_QUEUE_FLAG_PRIORITY_HIGH);
  const Mem buffer = job.buffer(sequence(kItems));
  const Kernel kernel = job.kernel("add");
  job.setArgs(kernel, buffer, 1);
  job.launch(queue, kernel);
  uint32_t count = 0;
  if (theDouble().isGpu)
    TRY(urKernelSuggestMaxCooperativeGroupCount(kernel, job.devices[0], 1, &kItems, 0, &count));
  job.launch(queue, kernel, {}, {{UR_KERNEL_LAUNCH_PROPERTY_ID_COOPERATIVE, {.cooperative = 1}}});
  job.expect(queue, buffer, sequence(kItems, 2));
}

void outOfOrderWorkAndItsTimes(Job& job) {
  auto* queue =
      job.queue(UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE | UR_QUEUE_FLAG_PROFILING_ENABLE);
  const Mem total = job.buffer(Words(kItems));
  const Kernel kernel = job.kernel("add_atomically");
  job.setArgs(kernel, total, 1);
  job.launch(queue, kernel);
  const Event second = job.launch(queue, kernel);
  TRY(urEnqueueEventsWaitWithBarrier(queue, 0, nullptr, nullptr));
  ur_bool_t empty = false;
  TRY(urQueueGetInfo(queue, UR_QUEUE_INFO_EMPTY, sizeof empty, &empty, nullptr));
  Words wanted(kItems);
  wanted[0] = 2 * kItems;
  job.expect(queue, total, wanted);
  TRY(urEventWait(1, second.list()));
  uint64_t time = 0;
  // Several times, since the count of the calls before it varies from run to run.
  for (int round = 0; round < 4; ++round)
    TRY(urEventGetProfilingInfo(second, UR_PROFILING_INFO_COMMAND_END, sizeof time, &time,
                                nullptr));
  TRY(urDeviceGetGlobalTimestamps(job.devices[0], &time, nullptr));
}

void usmCommands(Job& job) {
  auto* queue = job.queue();
  void *onDevice = job.usm(UR_USM_TYPE_DEVICE), *host = job.usm(UR_USM_TYPE_HOST),
       *shared = job.usm(UR_USM_TYPE_SHARED);
  const uint32_t pattern[] = {0x01020304, 0x05060708};
  TRY(urEnqueueUSMFill(queue, host, sizeof pattern, pattern, kLength, 0, nullptr, nullptr));
  TRY(urEnqueueUSMFill(queue, onDevice, 4, pattern, kLength, 0, nullptr, nullptr));
  // Every width of word, whole and in columns.
  for (const size_t width : {1, 2, 3, 6})
    TRY(urEnqueueUSMFill(queue, shared, width, pattern, 12, 0, nullptr, nullptr));
  TRY(urEnqueueUSMPrefetch(queue, shared, kLength, 0, 0, nullptr, nullptr));
  TRY(urEnqueueUSMAdvise(queue, shared, kLength, UR_USM_ADVICE_FLAG_SET_READ_MOSTLY, nullptr));
  TRY(urEnqueueUSMMemcpy2D(queue, false, host, 8, onDevice, 4, 4, kItems / 2, 0, nullptr, nullptr));
  TRY(urEnqueueUSMMemcpy2D(queue, false, static_cast<char*>(host) + 4, 8, onDevice, 4, 4,
                           kItems / 2, 0, nullptr, nullptr));
  if (theDouble().isGpu) {
    TRY(urUSMImportExp(job.context, job.result.data(), kLength));
    job.undos.emplace_back([&job] { return urUSMReleaseExp(job.context, job.result.data()); });
  }
  job.expect(queue, host, Words(kItems, pattern[0]));
}

void buffersAndImagesAcrossDevices(Job& job) {
  auto *first = job.queue(), *second = job.queue(0, job.devices.size() - 1);
  const Mem buffer = job.buffer(sequence(kItems));
  const Kernel kernel = job.kernel("add", job.devices.size() - 1);
  job.setArgs(kernel, buffer, 1);
  const Event added = job.launch(second, kernel);
  void* mapped = nullptr;
  TRY(urEnqueueMemBufferMap(first, buffer, true, UR_MAP_FLAG_WRITE, 0, kLength, 1, added.list(),
                            nullptr, &mapped));
  TRY(urEnqueueMemUnmap(first, buffer, mapped, 0, nullptr, nullptr));
  job.expect(first, buffer, sequence(kItems, 1));

  const ur_rect_region_t size{8, 8, 1};
  const ur_image_desc_t desc = describeImage(UR_MEM_TYPE_IMAGE2D, size);
  Words pixels = sequence(kItems, 7);
  Mem image;
  TRY(urMemImageCreate(job.context, UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER, &kBytePixels, &desc,
                       pixels.data(), image.out()));
  for (auto* queue : {first, second}) {
    TRY(urEnqueueMemImageRead(queue, image, true, {}, size, 0, 0, job.result.data(), 0, nullptr,
                              nullptr));
    EXPECT_EQ(job.result, pixels);
  }
}

void linkingAndGlobals(Job& job) {
  const Program parts[] = {job.load("caller"), job.load("callee"), job.load("globals")};
  for (const Program& part : parts) TRY(urProgramCompile(job.context, part, nullptr));
  const ur_program_handle_t handles[] = {parts[0], parts[1], parts[2]};
  Program linked;
  TRY(urProgramLinkExp(job.context, 1, job.devices.data(), 3, handles, nullptr, linked.out()));
  size_t count = 0;
  TRY(urProgramGetInfo(linked, UR_PROGRAM_INFO_NUM_KERNELS, sizeof count, &count, nullptr));
  EXPECT_EQ(count, 2u);
  auto* queue = job.queue();
  TRY(urEnqueueDeviceGlobalVariableWrite(queue, linked, "table", true, 4, 0, job.result.data(), 0,
                                         nullptr, nullptr));
  const Mem buffer = job.buffer(Words(kItems, 2));
  const Kernel kernel = job.kernelOf(linked, "call_triple");
  TRY(urKernelSetArgMemObj(kernel, 0, nullptr, buffer));
  job.launch(queue, kernel);
  job.expect(queue, buffer, Words(kItems, 6));
}

void poolsAndPeers(Job& job) {
  auto* queue = job.queue();
  ur_usm_pool_desc_t desc{UR_STRUCTURE_TYPE_USM_POOL_DESC, nullptr,
                          UR_USM_POOL_FLAG_ZERO_INITIALIZE_BLOCK};
  Pool pool;
  TRY(urUSMPoolCreateExp(job.context, job.devices[0], &desc, pool.out()));
  void* memory = nullptr;
  Event event;
  TRY(urEnqueueUSMDeviceAllocExp(queue, pool, kLength, nullptr, 0, nullptr, &memory, event.out()));
  job.undos.emplace_back([memory, &job] { return urUSMFree(job.context, memory); });
  if (theDouble().isGpu) {
    job.undos.emplace_back(
        [&job] { return urUsmP2PDisablePeerAccessExp(job.devices[1], job.devices[0]); });
    TRY(urUsmP2PEnablePeerAccessExp(job.devices[1], job.devices[0]));
  }
  job.expect(queue, memory, Words(kItems));
  TRY(urEnqueueUSMFreeExp(queue, pool, memory, 0, nullptr, event.out()));
  size_t reserved = 0;
  TRY(urUSMPoolGetInfoExp(pool, UR_USM_POOL_INFO_RESERVED_HIGH_EXP, &reserved, nullptr));
  TRY(urUSMPoolTrimToExp(job.context, job.devices[0], pool, 0));
}

void virtualMemory(Job& job) {
  if (!theDouble().isGpu) return;
  auto* queue = job.queue();
  size_t page = 0;
  TRY(urVirtualMemGranularityGetInfo(job.context, nullptr, 1,
                                     UR_VIRTUAL_MEM_GRANULARITY_INFO_MINIMUM, sizeof page, &page,
                                     nullptr));
  void* start = nullptr;
  TRY(urVirtualMemReserve(job.context, nullptr, page, &start));
  // A double frees and unmaps even as it fails, so these two are not tried again.
  const auto once = [](ur_result_t result) {
    return theDouble().failedFunction().find("Mem") != std::string::npos ? UR_RESULT_SUCCESS
                                                                         : result;
  };
  job.undos.emplace_back([=, &job] { return once(urVirtualMemFree(job.context, start, page)); });
  Owned<ur_physical_mem_handle_t, urPhysicalMemRelease> memory;
  TRY(urPhysicalMemCreate(job.context, job.devices[0], page, nullptr, memory.out()));
  TRY(urVirtualMemMap(job.context, start, page, memory, 0, UR_VIRTUAL_MEM_ACCESS_FLAG_READ_WRITE));
  job.undos.emplace_back([=, &job] { return once(urVirtualMemUnmap(job.context, start, page)); });
  TRY(urVirtualMemSetAccess(job.context, start, page, UR_VIRTUAL_MEM_ACCESS_FLAG_READ_WRITE));
  ur_virtual_mem_access_flags_t access = 0;
  TRY(urVirtualMemGetInfo(job.context, start, page, UR_VIRTUAL_MEM_INFO_ACCESS_MODE, sizeof access,
                          &access, nullptr));
  const char zero = 0;
  TRY(urEnqueueUSMFill(queue, start, 1, &zero, kLength, 0, nullptr, nullptr));
  job.expect(queue, start, Words(kItems));
}

void nativeHandles(Job& job) {
  if (!theDouble().isGpu) return;
  ur_native_handle_t stream = 0;
  int32_t kind = 0;
  ur_queue_native_desc_t desc{UR_STRUCTURE_TYPE_QUEUE_NATIVE_DESC, nullptr, &kind};
  TRY(urQueueGetNativeHandle(job.queue(), &desc, &stream));
  const ur_queue_native_properties_t borrowed{UR_STRUCTURE_TYPE_QUEUE_NATIVE_PROPERTIES, &desc};
  Queue lent;
  TRY(urQueueCreateWithNativeHandle(stream, job.context, nullptr, &borrowed, lent.out()));
  const Mem buffer = job.buffer(sequence(kItems));
  ur_native_handle_t address = 0;
  TRY(urMemGetNativeHandle(buffer, job.devices[0], &address));
  job.expect(lent, reinterpret_cast<void*>(address), sequence(kItems));
}

void freesBehindWork(Job& job) {
  Context other;
  TRY(urContextCreate(1, job.devices.data(), nullptr, other.out()));
  auto* queue = job.queue(UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const ur_usm_pool_limits_desc_t slabs{UR_STRUCTURE_TYPE_USM_POOL_LIMITS_DESC, nullptr, 4096,
                                        8192};
  ur_usm_pool_desc_t desc{UR_STRUCTURE_TYPE_USM_POOL_DESC, &slabs};
  Pool pool;
  TRY(urUSMPoolCreate(job.context, &desc, pool.out()));
  const auto blocks = std::make_shared<std::array<void*, 3>>();
  for (size_t i = 0; i < blocks->size(); ++i)
    job.undos.emplace_back([=, &job] {
      return (*blocks)[i] ? urUSMFree(job.context, (*blocks)[i]) : UR_RESULT_SUCCESS;
    });
  auto& [named, unnamed, ordered] = *blocks;
  for (void** each : {&named, &unnamed})
    TRY(urUSMHostAlloc(job.context, nullptr, pool, kLength, each));
  const uint32_t one = 1;
  Event filled, stamp;
  TRY(urEnqueueUSMFill(queue, (*blocks)[0], 4, &one, kLength, 0, nullptr, filled.out()));
  TRY(urEventSetCallback(filled, UR_EXECUTION_INFO_COMPLETE, [](auto, auto, void*) {}, nullptr));
  TRY(urEnqueueTimestampRecordingExp(queue, false, 1, filled.list(), stamp.out()));
  TRY(urEnqueueUSMSharedAllocExp(queue, nullptr, kLength, nullptr, 0, nullptr, &(*blocks)[2],
                                 nullptr));
  TRY(urEnqueueUSMFreeExp(queue, nullptr, (*blocks)[2], 0, nullptr, nullptr));
  ordered = nullptr;
  for (void** each : {&unnamed, &named}) {
    TRY(urUSMFree(job.context, *each));
    *each = nullptr;
  }
  TRY(urEventWait(1, filled.list()));
}

void aReplayedGraph(Job& job) {
  auto* queue = job.queue();
  const Mem buffer = job.buffer(Words(kItems));
  const Kernel kernel = job.kernel("add");
  job.setArgs(kernel, buffer, 1);
  const ur_exp_command_buffer_desc_t desc{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC, nullptr, true};
  CommandBuffer commands;
  TRY(urCommandBufferCreateExp(job.context, job.devices[0], &desc, commands.out()));
  // It starts afresh, since a run that fails may have done some of its commands.
  const uint32_t five = 5;
  SyncPoint filled = 0;
  TRY(tryAppend({.point = &filled}, urCommandBufferAppendMemBufferFillExp, commands.get(),
                buffer.get(), &five, 4, 0, kLength));
  Event added;
  Command command = nullptr;
  TRY(tryAppend({.after = {filled}, .signal = &added, .command = &command},
                urCommandBufferAppendKernelLaunchExp, commands.get(), kernel.get(), 1, &kZero,
                &kItems, &kItems, 0, nullptr));
  TRY(urCommandBufferFinalizeExp(commands));
  TRY(urEnqueueCommandBufferExp(queue, commands, 0, nullptr, nullptr));
  job.expect(queue, buffer, Words(kItems, 6), {added});
}

constexpr NamedJob kJobs[] = {JOB(freesBehindWork),   JOB(aReplayedGraph),
                              JOB(launches),          JOB(outOfOrderWorkAndItsTimes),
                              JOB(usmCommands),       JOB(buffersAndImagesAcrossDevices),
                              JOB(linkingAndGlobals), JOB(poolsAndPeers),
                              JOB(virtualMemory),     JOB(nativeHandles)};

}  // namespace

std::span<const NamedJob> jobs() { return kJobs; }

Program Job::loadSpirv(const char* module, size_t device) {
  Program program;
  const std::string_view spirv = embeddedFile(std::string(module) + ".spv");
  if (std::string_view(module) != "basic") {
    TRY(urProgramCreateWithIL(context, spirv.data(), spirv.size(), nullptr, program.out()));
    return program;
  }
  // Compiling it in every run would take minutes. Each job's first run has no failure.
  static Bytes binary = [&] {
    const Program built = buildProgram(makeContext({devices[0]}), devices[0], module);
    Bytes bytes(info<size_t>(built, UR_PROGRAM_INFO_BINARY_SIZES));
    uint8_t* place = bytes.data();
    MUST(urProgramGetInfo(built, UR_PROGRAM_INFO_BINARIES, sizeof place, &place, nullptr));
    return bytes;
  }();
  size_t size = binary.size();
  const uint8_t* bytes = binary.data();
  TRY(urProgramCreateWithBinary(context, 1, &devices[device], &size, &bytes, nullptr,
                                program.out()));
  return program;
}

}  // namespace conformance
