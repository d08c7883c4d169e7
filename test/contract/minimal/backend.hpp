// The smallest whole adapter, and the one to copy. Its public members are exactly those of
// core/contract.hpp, which gives each one's rules. It has no driver: its one device is the host,
// and each command runs before its call returns.
#pragma once

#include <mutex>

#include "core/contract.hpp"

namespace urchin {

inline Status lacks(const char* what, Location where = {}) {
  return Status(
      {UR_RESULT_ERROR_UNSUPPORTED_FEATURE, format("the host device has no {}", what), where});
}

class Platform final : public PlatformBase {
 public:
  static std::vector<Ref<Platform>> discover(std::vector<DiscoveryReason>& reasons);
  Status describe(ur_platform_info_t name, const Reply<ur_platform_info_t>& reply) const;
  Status translateOption(std::string_view option, const char*& translated) const;
  static Status adopt(ur_native_handle_t handle, Adapter& adapter,
                      const ur_platform_native_properties_t* properties, Platform*& found);
  Status exportNative(ur_native_handle_t& handle);

  using PlatformBase::survivesFork;
};

class Device final : public DeviceBase {
 public:
  explicit Device(Platform& platform) : DeviceBase(platform, nullptr) {}

  Status describe(ur_device_info_t name, const Reply<ur_device_info_t>& reply) const;
  std::vector<std::string_view> binaryTargets() const;
  Status partition(const ur_device_partition_properties_t& properties,
                   const Listing<ur_device_handle_t>& listing);
  Status timestamps(uint64_t* deviceTime, uint64_t* hostTime);
  static Status adopt(ur_native_handle_t handle, Adapter& adapter,
                      const ur_device_native_properties_t* properties, Ref<Device>& found);
  Status exportNative(ur_native_handle_t& handle);

  using DeviceBase::advertisesHostTasks;
  using DeviceBase::advertisesNativeCommands;
  using DeviceBase::assertsNatively;
  using DeviceBase::compilerFlags;
  using DeviceBase::hasPeerAccess;
};

class Context final : public ContextBase {
 public:
  explicit Context(std::vector<Ref<Device>> devices) : ContextBase(std::move(devices)) {}

  static Status createNative(std::vector<Ref<Device>> devices, Ref<Context>& made);
  static Status adoptNative(ur_native_handle_t handle, Handles<Device> devices,
                            const ur_context_native_properties_t* properties, Ref<Context>& made);
  Status nativeHandle(ur_native_handle_t& handle);

  Result<void*> allocateNative(const UsmRequest& request);
  Status freeNative(void* memory, const UsmKind& kind);
  UsmAllocation findNative(const void* pointer);
  AllocationCost costOf(const UsmKind& kind);
  // This adapter defines one hook, and takes the defaults of the others.
  bool canFindNative();

  using ContextBase::awaitOwnThreads;
  using ContextBase::dropAdvice;
  using ContextBase::freeAwaitsKernels;
  using ContextBase::freeAwaitsUsers;
  using ContextBase::isBlockedByApplication;
  using ContextBase::kFreeWaitsForDevice;
  using ContextBase::kPoolsWhenExposed;
  using ContextBase::mustKeepWaitingAtExit;
  using ContextBase::nativeId;
  using ContextBase::nativeType;
  using ContextBase::openDriverGraph;
  using ContextBase::openDriverPool;
  using ContextBase::releaseFinishedResources;
};

class Fence {
 public:
  bool done() const noexcept;
  bool hasEnded() const noexcept;
  void wait() const;
  Status tryWait() const;
};

class Event final : public EventBase {
 public:
  using EventBase::EventBase;

  static Status adopt(ur_native_handle_t handle, Context& context,
                      const ur_event_native_properties_t* properties, Ref<Event>& made);
  Status nativeHandle(ur_native_handle_t& handle);
  static Status waitNative(Handles<Event> events);
  Result<ur_event_status_t> nativeStatus();
  Result<uint64_t> nativeTime(ur_profiling_info_t name);
  Status notifyAt(ur_execution_info_t status, Notice* notice);

  using EventBase::isSettledWhenComplete;
  using EventBase::makeGate;

 private:
  friend class Queue;

  /// Both are zero unless the queue has profiling.
  uint64_t start_ = 0;
  uint64_t end_ = 0;
};

class Mem final : public MemBase {
 public:
  Mem(Context& context, Layout layout) : MemBase(context, std::move(layout)) {}

  static Status createBuffer(Context& context, ur_mem_flags_t flags, size_t size,
                             const ur_buffer_properties_t* properties, Ref<Mem>& made);
  Status createPart(Layout layout, Ref<Mem>& made) const;
  static Status createImage(Context& context, ur_mem_flags_t flags, const ur_image_format_t& format,
                            const ur_image_desc_t& desc, void* host, Ref<Mem>& made);
  Status describeImage(ur_image_info_t name, const Reply<ur_image_info_t>& reply) const;
  static Status adoptBuffer(ur_native_handle_t handle, Context& context,
                            const ur_mem_native_properties_t* properties, Ref<Mem>& made);
  static Status adoptImage(ur_native_handle_t handle, Context& context,
                           const ur_image_format_t& format, const ur_image_desc_t& desc,
                           const ur_mem_native_properties_t* properties, Ref<Mem>& made);
  Status exportNative(Device* device, ur_native_handle_t& handle);

 private:
  friend class Queue;

  /// Empty for a part, and for a buffer in the application's memory.
  std::vector<char> storage_;
  char* bytes_ = nullptr;
};

class Sampler final : public SamplerBase {
 public:
  static Status createNative(Context& context, const ur_sampler_desc_t& desc, Ref<Sampler>& made);
  static Status adopt(ur_native_handle_t handle, Context& context,
                      const ur_sampler_native_properties_t* properties, Ref<Sampler>& made);
  Status exportNative(ur_native_handle_t& handle);
};

/// The device has one built-in kernel, `iota(uint32_t* out)`. A program's binary is that name.
class Program final : public ProgramBase {
 public:
  Program(Context& context, Handles<Device> devices) : ProgramBase(context, devices, "") {}

  static Status fromIL(Context& context, const void* il, size_t size,
                       const ur_program_properties_t* properties, Ref<Program>& made);
  static Status fromCheckedBinaries(Context& context, Handles<Device> devices,
                                    std::span<const std::string_view> binaries,
                                    const ur_program_properties_t* properties, Ref<Program>& made);
  Status specialize(std::span<const ur_specialization_constant_info_t> constants);
  Status build(Handles<Device> devices, const char* options);
  Status compile(Handles<Device> devices, const char* options);
  static Status link(Context& context, Handles<Device> devices, Handles<Program> inputs,
                     const char* options, Ref<Program>& linked);
  Status describe(ur_program_info_t name, const Reply<ur_program_info_t>& reply) const;
  Status queryBuild(Device& device, ur_program_build_info_t name,
                    const Reply<ur_program_build_info_t>& reply) const;
  std::string buildLog(const Device& device) const;
  bool allowsUnevenGroups() const;
  static Status functionAddress(Device& device, Program& program, const char* name, void*& address);
  static Status globalAddress(Device& device, Program& program, const char* name, size_t* size,
                              void*& address);
  static Status adopt(ur_native_handle_t handle, Context& context,
                      const ur_program_native_properties_t* properties, Ref<Program>& made);
  Status exportNative(ur_native_handle_t& handle);
};

class Kernel final : public KernelBase {
 public:
  Kernel(Program& program, Facts facts) : KernelBase(program, std::move(facts)) {}

  static Status create(Program& program, const char* name, Ref<Kernel>& made);
  Result<Ref<Kernel>> duplicate();
  Status bind(const Argument& argument);
  bool rebindPointer(uint32_t index, const void* pointer);
  std::string argumentType(uint32_t index) const;
  Status applyExecInfo(ur_kernel_exec_info_t name, const void* value);
  Status describe(ur_kernel_info_t name, const Reply<ur_kernel_info_t>& reply) const;
  Status describeGroup(Device& device, ur_kernel_group_info_t name,
                       const Reply<ur_kernel_group_info_t>& reply) const;
  Status querySubGroup(Device& device, ur_kernel_sub_group_info_t name,
                       const Reply<ur_kernel_sub_group_info_t>& reply) const;
  Result<Size3> suggestGroup(Queue& queue, const NdRange& range);
  static Status adopt(ur_native_handle_t handle, Context& context, Program* program,
                      const ur_kernel_native_properties_t* properties, Ref<Kernel>& made);
  Status nativeHandle(ur_native_handle_t& handle);
};

class Queue final : public QueueBase {
 public:
  Queue(Context& context, Device& device, ur_queue_flags_t flags)
      : QueueBase(context, device, flags, true) {}

  static Status createNative(Context& context, Device& device, ur_queue_flags_t flags,
                             const ur_queue_properties_t* properties, Ref<Queue>& made);
  static Status adopt(ur_native_handle_t handle, Context& context, Device* device,
                      const ur_queue_native_properties_t* properties, Ref<Queue>& made);
  Status exportNative(ur_queue_native_desc_t* desc, ur_native_handle_t& handle);
  Status describe(ur_queue_info_t name, const Reply<ur_queue_info_t>& reply);
  Status flush();
  Status drain();

  Result<std::shared_ptr<Fence>> fence();
  Result<std::shared_ptr<Fence>> fenceSince(Epoch epoch);
  Result<std::shared_ptr<Fence>> fenceNativeWork();
  Status handOver(PendingWork& work);
  bool isHandedOver();

  Status marker(Submission& submission);
  Status barrier(Submission& submission);
  Status markerBehind(const Fence* fence, Submission& submission, bool holdsLater);
  Status launch(const Launch& launch, Submission& submission);
  Status copy(const Copy& copy, Submission& submission);
  Status copyRect(const RectCopy& copy, Submission& submission);
  Status copyImage(const ImageCopy& copy, Submission& submission);
  bool canCopyRows();
  Status copyRows(const RowCopy& rows, Submission& submission);
  bool canFill(const Fill& fill);
  Status fill(const Fill& fill, Submission& submission);
  Status map(Mem& buffer, ur_map_flags_t flags, size_t offset, size_t size, void*& mapped,
             Submission& submission);
  Status unmap(Mem& buffer, void* mapped, Submission& submission);
  Status prefetch(const Prefetch& prefetch, Submission& submission);
  Status advise(const Advice& advice, Submission& submission);
  Status runOnHost(std::unique_ptr<HostTask> task, Submission& submission);

  using QueueBase::batchLaunches;
  using QueueBase::dropFinishedCommands;
  using QueueBase::releaseInChild;
  using QueueBase::renewInChild;
  using QueueBase::runNative;

 private:
  /// Runs `work` as one command.
  Status submit(Submission& submission, const std::function<void()>& work);
  static char* bytesAt(const Address& address);
};

class NativeRecording {
 public:
  static Result<std::shared_ptr<NativeRecording>> open(Context& context, Device& device);
  ur_native_handle_t handle();
  Status close();
  Status enqueue(Queue& queue, Submission& submission);
};

}  // namespace urchin
