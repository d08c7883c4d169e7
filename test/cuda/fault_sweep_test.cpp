// Each job runs once for each of its driver calls, with that call failing. The job must then stop
// with an error that names the call, or get the right results; and it must leave nothing behind.
#include <set>

#include "stand_in_test.hpp"
#include "support/command_buffer.h"
#include "support/image.h"

#define TRY(call) require((call), #call)

namespace conformance {
namespace {

constexpr size_t kItems = 64, kSize = kItems * sizeof(uint32_t), kZero = 0;

struct Stopped {};

/// The objects of one run, and the steps that the jobs share.
class Job {
 public:
  Job(ur_adapter_handle_t adapter, std::vector<ur_device_handle_t> all)
      : devices(std::move(all)), adapter_(adapter) {
    context = makeContext(devices);
  }

  ~Job() {
    // A call that failed for no lasting reason works the second time.
    const auto twice = [](auto call) {
      if (call() != UR_RESULT_SUCCESS) call();
    };
    for (const Queue& each : queues_) twice([&] { return urQueueFinish(each); });
    for (auto undo = undos.rbegin(); undo != undos.rend(); ++undo) twice(*undo);
  }

  void require(ur_result_t result, const char* call) {
    if (result == UR_RESULT_SUCCESS) return;
    const std::string message = lastError(adapter_), function = STAND_IN(FailedFunction)();
    EXPECT_NE(function, "") << call << ": " << message;
    EXPECT_SAYS(message, function + " returned CUDA_ERROR_") << call;
    throw Stopped();
  }

  ur_queue_handle_t queue(ur_queue_flags_t flags = 0, size_t device = 0) {
    const ur_queue_properties_t properties{UR_STRUCTURE_TYPE_QUEUE_PROPERTIES, nullptr, flags};
    Queue made;
    TRY(urQueueCreate(context, devices[device], &properties, made.out()));
    return queues_.emplace_back(std::move(made));
  }

  Program load(const char* module, size_t device = 0) {
    const std::string_view ptx = embeddedFile(std::string(module) + ".ptx");
    size_t size = ptx.size();
    const auto* bytes = reinterpret_cast<const uint8_t*>(ptx.data());
    Program program;
    TRY(urProgramCreateWithBinary(context, 1, &devices[device], &size, &bytes, nullptr,
                                  program.out()));
    return program;
  }

  Kernel kernelOf(ur_program_handle_t program, const char* name) {
    Kernel made;
    TRY(urKernelCreate(program, name, made.out()));
    return made;
  }

  Kernel kernel(const char* name, size_t device = 0) {
    const Program program = load("basic", device);
    TRY(urProgramBuild(context, program, nullptr));
    return kernelOf(program, name);
  }

  Mem buffer(Words contents) {
    const ur_buffer_properties_t host{UR_STRUCTURE_TYPE_BUFFER_PROPERTIES, nullptr,
                                      contents.data()};
    Mem made;
    TRY(urMemBufferCreate(context, UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER, kSize, &host, made.out()));
    return made;
  }

  void* usm(ur_usm_type_t type) {
    void* memory = nullptr;
    TRY(allocate(context, devices[0], type, nullptr, kSize, &memory));
    undos.emplace_back([=, this] { return urUSMFree(context, memory); });
    return memory;
  }

  Event launch(ur_queue_handle_t on, ur_kernel_handle_t kernel, const Waits& waits = {},
               const std::vector<ur_kernel_launch_property_t>& properties = {}) {
    Event event;
    TRY(urEnqueueKernelLaunch(on, kernel, 1, nullptr, &kItems, &kItems, properties.size(),
                              listOrNull(properties), waits.size(), listOrNull(waits),
                              event.out()));
    return event;
  }

  void expect(ur_queue_handle_t on, ur_mem_handle_t from, const Words& wanted,
              const Waits& waits = {}) {
    TRY(urEnqueueMemBufferRead(on, from, true, 0, kSize, result.data(), waits.size(),
                               listOrNull(waits), nullptr));
    EXPECT_EQ(result, wanted);
  }

  void expect(ur_queue_handle_t on, const void* from, const Words& wanted) {
    TRY(urEnqueueUSMMemcpy(on, true, result.data(), from, kSize, 0, nullptr, nullptr));
    EXPECT_EQ(result, wanted);
  }

  std::vector<ur_device_handle_t> devices;
  Context context;
  Words result = Words(kItems);
  std::vector<std::function<ur_result_t()>> undos;

 private:
  ur_adapter_handle_t adapter_;
  std::vector<Queue> queues_;
};

#undef TRY
#define TRY(call) job.require((call), #call)

class SweepTest : public StandInTest {
 protected:
  using Live = std::array<uint64_t, CUDA_STAND_IN_KIND_COUNT>;

  /// `reached` are driver functions that the job is meant to cover.
  void sweep(void (*body)(Job&), const std::set<std::string>& reached) {
    const auto devices = enumerate<ur_device_handle_t>(urDeviceGet, platform, UR_DEVICE_TYPE_ALL);
    const auto run = [&](uint64_t nth, CUresult result) {
      bool finished = true;
      try {
        Job job(adapter, devices);
        STAND_IN(FailNth)(nth, result);
        body(job);
      } catch (const Stopped&) {
        finished = false;
      }
      std::string function = STAND_IN(FailedFunction)();
      STAND_IN(FailNth)(0, 0);
      EXPECT_TRUE(finished || nth != 0);
      // This ends a context that had to wait for its work.
      makeContext(devices);
      return function;
    };
    run(0, CUDA_SUCCESS);
    settleCaches(devices);
    const Live before = live();
    std::set<std::string> hit;
    for (const CUresult result : {CUDA_ERROR_UNKNOWN, CUDA_ERROR_OUT_OF_MEMORY}) {
      for (uint64_t nth = 1; !HasFailure(); ++nth) {
        SCOPED_TRACE("call " + std::to_string(nth) + " gave " + std::to_string(result));
        const std::string function = run(nth, result);
        if (function.empty()) break;
        hit.insert(function);
        EXPECT_EQ(live(), before) << "after a failure of " << function;
      }
    }
    // An event that has left the pool for good shows only when another takes its place.
    settleCaches(devices);
    EXPECT_EQ(live(), before);
    for (const std::string& function : reached) EXPECT_TRUE(hit.contains(function)) << function;
  }

  /// Fills the devices' pools of events beyond any job's need, and empties those of memory.
  void settleCaches(const std::vector<ur_device_handle_t>& devices) {
    const Context all = makeContext(devices);
    for (auto* each : devices) {
      for (const ur_queue_flags_t flags : Words{0, UR_QUEUE_FLAG_PROFILING_ENABLE}) {
        const Queue on = makeQueue(all, each, flags);
        // More than earlier tests can have left there.
        std::vector<Event> events(256);
        for (Event& event : events) MUST(urEnqueueEventsWait(on, 0, nullptr, event.out()));
        MUST(urQueueFinish(on));
      }
    }
    STAND_IN(FailNext)("cuMemAlloc", CUDA_ERROR_OUT_OF_MEMORY);
    const Allocation afterExhaustion(all, device, UR_USM_TYPE_DEVICE, 1);
  }

  static Live live() {
    Live counts{};
    for (size_t kind = 0; kind < counts.size(); ++kind)
      counts[kind] = STAND_IN(Live)(static_cast<CudaStandInKind>(kind));
    return counts;
  }
};
DEVICE_SUITE(FaultSweep, SweepTest);

TEST_P(FaultSweep, Launches) {
  const auto body = [](Job& job) {
    auto* queue = job.queue(UR_QUEUE_FLAG_PRIORITY_HIGH);
    const Mem buffer = job.buffer(sequence(kItems));
    const Kernel kernel = job.kernel("add");
    setArgs(kernel, buffer, 1u);
    job.launch(queue, kernel);
    job.launch(queue, kernel, {},
               {{UR_KERNEL_LAUNCH_PROPERTY_ID_WORK_GROUP_MEMORY, {.workgroup_mem_size = 100'000}}});
    uint32_t count = 0;
    TRY(urKernelSuggestMaxCooperativeGroupCount(kernel, job.devices[0], 1, &kItems, 0, &count));
    job.launch(queue, kernel, {}, {{UR_KERNEL_LAUNCH_PROPERTY_ID_COOPERATIVE, {.cooperative = 1}}});
    job.expect(queue, buffer, sequence(kItems, 3));
  };
  sweep(body, {"cuLaunchKernel", "cuLaunchKernelEx", "cuFuncSetAttribute", "cuFuncGetParamInfo",
               "cuModuleUnload", "cuStreamDestroy"});
}

TEST_P(FaultSweep, OutOfOrderWorkAndItsTimes) {
  const auto body = [](Job& job) {
    auto* queue =
        job.queue(UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE | UR_QUEUE_FLAG_PROFILING_ENABLE);
    const Mem total = job.buffer(Words(kItems));
    const Kernel kernel = job.kernel("add_atomically");
    setArgs(kernel, total, 1u);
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
    TRY(urEventGetProfilingInfo(second, UR_PROFILING_INFO_COMMAND_END, sizeof time, &time,
                                nullptr));
    TRY(urDeviceGetGlobalTimestamps(job.devices[0], &time, nullptr));
  };
  sweep(body, {"cuStreamWaitEvent", "cuStreamQuery", "cuEventRecord", "cuEventSynchronize",
               "cuEventElapsedTime"});
}

TEST_P(FaultSweep, UsmCommands) {
  const auto body = [](Job& job) {
    auto* queue = job.queue();
    void *onDevice = job.usm(UR_USM_TYPE_DEVICE), *host = job.usm(UR_USM_TYPE_HOST),
         *shared = job.usm(UR_USM_TYPE_SHARED);
    const uint32_t pattern[] = {0x01020304, 0x05060708};
    TRY(urEnqueueUSMFill(queue, host, sizeof pattern, pattern, kSize, 0, nullptr, nullptr));
    TRY(urEnqueueUSMFill(queue, onDevice, 4, pattern, kSize, 0, nullptr, nullptr));
    TRY(urEnqueueUSMPrefetch(queue, shared, kSize, 0, 0, nullptr, nullptr));
    TRY(urEnqueueUSMAdvise(queue, shared, kSize, UR_USM_ADVICE_FLAG_SET_READ_MOSTLY, nullptr));
    TRY(urEnqueueUSMMemcpy2D(queue, false, host, 8, onDevice, 4, 4, kItems / 2, 0, nullptr,
                             nullptr));
    TRY(urEnqueueUSMMemcpy2D(queue, false, static_cast<char*>(host) + 4, 8, onDevice, 4, 4,
                             kItems / 2, 0, nullptr, nullptr));
    job.expect(queue, host, Words(kItems, pattern[0]));
  };
  sweep(body, {"cuMemAlloc", "cuMemHostAlloc", "cuMemAllocManaged", "cuMemFree", "cuMemFreeHost",
               "cuMemsetD32Async", "cuMemsetD2D32Async", "cuMemcpy3DAsync", "cuMemPrefetchAsync",
               "cuMemAdvise"});
}

TEST_P(FaultSweep, BuffersAndImagesAcrossDevices) {
  const auto body = [](Job& job) {
    auto *first = job.queue(), *second = job.queue(0, 1);
    const Mem buffer = job.buffer(sequence(kItems));
    const Kernel kernel = job.kernel("add", 1);
    setArgs(kernel, buffer, 1u);
    const Event added = job.launch(second, kernel);
    void* mapped = nullptr;
    TRY(urEnqueueMemBufferMap(first, buffer, true, UR_MAP_FLAG_WRITE, 0, kSize, 1, added.list(),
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
  };
  sweep(body, {"cuCtxSetCurrent", "cuArray3DCreate", "cuSurfObjectCreate", "cuArrayDestroy",
               "cuSurfObjectDestroy"});
}

TEST_P(FaultSweep, LinkingAndGlobals) {
  const auto body = [](Job& job) {
    const Program parts[] = {job.load("caller"), job.load("callee"), job.load("globals")};
    for (const Program& part : parts) TRY(urProgramCompile(job.context, part, nullptr));
    const ur_program_handle_t handles[] = {parts[0], parts[1], parts[2]};
    Program linked;
    TRY(urProgramLink(job.context, 3, handles, nullptr, linked.out()));
    size_t count = 0;
    TRY(urProgramGetInfo(linked, UR_PROGRAM_INFO_NUM_KERNELS, sizeof count, &count, nullptr));
    EXPECT_EQ(count, 2u);
    auto* queue = job.queue();
    TRY(urEnqueueDeviceGlobalVariableWrite(queue, linked, "table", true, 4, 0, job.result.data(), 0,
                                           nullptr, nullptr));
    const Mem buffer = job.buffer(Words(kItems, 2));
    const Kernel kernel = job.kernelOf(linked, "call_triple");
    setArgs(kernel, buffer);
    job.launch(queue, kernel);
    job.expect(queue, buffer, Words(kItems, 6));
  };
  sweep(body, {"cuLinkCreate", "cuLinkAddData", "cuLinkComplete", "cuLinkDestroy",
               "cuModuleGetGlobal", "cuFuncGetName"});
}

TEST_P(FaultSweep, Graphs) {
  const auto body = [](Job& job) {
    auto* queue = job.queue();
    const Mem first = job.buffer(Words(kItems)), second = job.buffer(Words(kItems));
    const Kernel kernel = job.kernel("add");
    setArgs(kernel, second, 1u);
    const ur_exp_command_buffer_desc_t desc{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC, nullptr,
                                            true, true};
    CommandBuffer commands;
    MUST(urCommandBufferCreateExp(job.context, job.devices[0], &desc, commands.out()));
    const uint32_t five = 5;
    Command command = nullptr;
    append({}, urCommandBufferAppendMemBufferFillExp, commands.get(), first.get(), &five, 4, 0,
           kSize);
    append({}, urCommandBufferAppendMemBufferCopyExp, commands.get(), first.get(), second.get(), 0,
           0, kSize);
    TRY(tryAppend({.command = &command}, urCommandBufferAppendKernelLaunchExp, commands.get(),
                  kernel.get(), 1, &kZero, &kItems, nullptr, 0, nullptr));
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
  };
  sweep(body, {"cuGraphCreate", "cuGraphAddKernelNode", "cuGraphAddMemcpyNode",
               "cuGraphAddMemsetNode", "cuGraphInstantiateWithFlags",
               "cuGraphExecKernelNodeSetParams", "cuGraphLaunch", "cuGraphExecDestroy"});
}

TEST_P(FaultSweep, PoolsAndPeers) {
  const auto body = [](Job& job) {
    auto* queue = job.queue();
    ur_usm_pool_desc_t desc{UR_STRUCTURE_TYPE_USM_POOL_DESC, nullptr,
                            UR_USM_POOL_FLAG_ZERO_INITIALIZE_BLOCK};
    Pool pool;
    MUST(urUSMPoolCreateExp(job.context, job.devices[0], &desc, pool.out()));
    void* memory = nullptr;
    Event event;
    TRY(urEnqueueUSMDeviceAllocExp(queue, pool, kSize, nullptr, 0, nullptr, &memory, event.out()));
    job.undos.emplace_back([memory, &job] { return urUSMFree(job.context, memory); });
    job.undos.emplace_back(
        [&job] { return urUsmP2PDisablePeerAccessExp(job.devices[1], job.devices[0]); });
    TRY(urUsmP2PEnablePeerAccessExp(job.devices[1], job.devices[0]));
    job.expect(queue, memory, Words(kItems));
    TRY(urEnqueueUSMFreeExp(queue, pool, memory, 0, nullptr, event.out()));
    size_t reserved = 0;
    TRY(urUSMPoolGetInfoExp(pool, UR_USM_POOL_INFO_RESERVED_HIGH_EXP, &reserved, nullptr));
    TRY(urUSMPoolTrimToExp(job.context, job.devices[0], pool, 0));
  };
  sweep(body,
        {"cuMemPoolCreate", "cuMemPoolSetAttribute", "cuMemAllocFromPoolAsync", "cuMemFreeAsync",
         "cuMemPoolTrimTo", "cuMemPoolDestroy", "cuMemPoolSetAccess", "cuCtxEnablePeerAccess"});
}

TEST_P(FaultSweep, VirtualMemory) {
  const auto body = [](Job& job) {
    auto* queue = job.queue();
    size_t page = 0;
    TRY(urVirtualMemGranularityGetInfo(job.context, nullptr, 1,
                                       UR_VIRTUAL_MEM_GRANULARITY_INFO_MINIMUM, sizeof page, &page,
                                       nullptr));
    void* start = nullptr;
    TRY(urVirtualMemReserve(job.context, nullptr, page, &start));
    // The stand-in frees and unmaps even as it fails, so these two are not tried again.
    const auto once = [](ur_result_t result) {
      return std::string_view(STAND_IN(FailedFunction)()).starts_with("cuMem") ? UR_RESULT_SUCCESS
                                                                               : result;
    };
    job.undos.emplace_back([=, &job] { return once(urVirtualMemFree(job.context, start, page)); });
    Owned<ur_physical_mem_handle_t, urPhysicalMemRelease> memory;
    TRY(urPhysicalMemCreate(job.context, job.devices[0], page, nullptr, memory.out()));
    TRY(urVirtualMemMap(job.context, start, page, memory, 0,
                        UR_VIRTUAL_MEM_ACCESS_FLAG_READ_WRITE));
    job.undos.emplace_back([=, &job] { return once(urVirtualMemUnmap(job.context, start, page)); });
    const char zero = 0;
    TRY(urEnqueueUSMFill(queue, start, 1, &zero, kSize, 0, nullptr, nullptr));
    job.expect(queue, start, Words(kItems));
  };
  sweep(body, {"cuMemAddressReserve", "cuMemCreate", "cuMemMap", "cuMemSetAccess", "cuMemUnmap",
               "cuMemRelease", "cuMemAddressFree"});
}

}  // namespace
}  // namespace conformance
