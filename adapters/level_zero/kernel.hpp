// A UR kernel, which has one driver kernel for each module of its program.
#pragma once

#include "core/queue/commands.hpp"
#include "level_zero/device_kernel.hpp"

namespace urchin {

class Kernel final : public KernelBase {
 public:
  Kernel(Program& program, Facts facts, std::shared_ptr<ze::DeviceKernel> primary,
         const ze::Module* module);
  ~Kernel();

  static Status create(Program& program, const char* name, Ref<Kernel>& kernel);
  static Status adopt(ur_native_handle_t handle, Context& context, Program* program,
                      const ur_kernel_native_properties_t* properties, Ref<Kernel>& kernel);
  Status nativeHandle(ur_native_handle_t& handle);
  /// Creates another kernel for the same function, with the same indirect access and cache
  /// settings.
  Result<Ref<Kernel>> duplicate();

  /// Passes a value or a local size to the driver at once, so that a bad one fails here and not at
  /// the launch. The caller holds the kernel's lock.
  Status bind(const Argument& argument);
  static bool rebindPointer(uint32_t, const void*) { return true; }
  static std::string argumentType(uint32_t) { return {}; }

  Status applyExecInfo(ur_kernel_exec_info_t name, const void* value);
  Status describe(ur_kernel_info_t name, const Reply<ur_kernel_info_t>& reply) const;
  Status describeGroup(Device& device, ur_kernel_group_info_t name,
                       const Reply<ur_kernel_group_info_t>& reply) const;
  Status querySubGroup(Device& device, ur_kernel_sub_group_info_t name,
                       const Reply<ur_kernel_sub_group_info_t>& reply) const;

  // In launch.cpp. The caller of the first three holds the kernel's lock.
  /// Checks a launch, and sets its arguments and range on the driver's kernel for the device.
  Result<ze::DeviceKernel*> prepareLaunch(CommandEncoder& encoder, const Launch& launch);
  bool takesImagesOrSamplers() const;
  Status launchIn(CommandEncoder& encoder, const Launch& launch);
  Result<Size3> suggestGroup(Queue& queue, const NdRange& range);
  Status countCooperativeGroups(Device& device, uint32_t dimensions, const size_t* group,
                                size_t localBytes, uint32_t& count);

 private:
  /// One entry for each module. The first entry is `primary_`, and is never removed.
  using DeviceKernels =
      std::vector<std::pair<const ze::Module*, std::shared_ptr<ze::DeviceKernel>>>;

  bool mayBeAddress(const Argument& argument) const {
    return argument.kind == Argument::Kind::Value && argument.size == sizeof(void*) &&
           mayBePointer(argument.index);
  }
  Result<ze::DeviceKernel*> deviceKernelOn(const Device& device) const;
  Status passRange(ze::DeviceKernel& deviceKernel, const Device& device,
                   const NdRange& range) const;
  Result<Size3> groupFor(ze::DeviceKernel& deviceKernel, const Device& device,
                         const NdRange& range) const;
  Status passArguments(ze::DeviceKernel& deviceKernel, CommandEncoder& encoder, size_t& localBytes);

  /// The driver's kernel that this one was created with. It is also the native handle.
  ze::DeviceKernel& primary_;
  /// Guards `deviceKernels_`.
  mutable std::mutex mutex_;
  std::shared_ptr<DeviceKernels> deviceKernels_;
  /// Indexed like the program's devices. Each entry is filled on first use.
  mutable std::vector<std::atomic<ze::DeviceKernel*>> byDevice_;
  /// The device of the latest launch, and its kernel. The kernel's lock guards both.
  const Device* latestDevice_ = nullptr;
  ze::DeviceKernel* latestDeviceKernel_ = nullptr;
  bool imported_ = false;
  bool indirectAccess_ = false;
  ze_cache_config_flags_t cacheConfig_ = 0;
};

}  // namespace urchin
