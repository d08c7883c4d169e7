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
  Status exportNative(ur_native_handle_t& handle);
  /// Another kernel of the same function, with the same access to memory.
  Result<Ref<Kernel>> duplicate();

  /// Gives the driver a value at once, so that it can refuse it. The caller holds the kernel's
  /// lock.
  Status bind(const Argument& argument);
  static bool rebindPointer(uint32_t, const void*) { return true; }
  static std::string argumentType(uint32_t) { return {}; }

  Status setExecInfo(ur_kernel_exec_info_t name, size_t size,
                     const ur_kernel_exec_info_properties_t* properties, const void* value);
  Status describe(ur_kernel_info_t name, const Reply<ur_kernel_info_t>& reply) const;
  Status describeGroup(Device& device, ur_kernel_group_info_t name,
                       const Reply<ur_kernel_group_info_t>& reply) const;
  Status querySubGroup(Device& device, ur_kernel_sub_group_info_t name,
                       const Reply<ur_kernel_sub_group_info_t>& reply) const;

  // In launch.cpp. For the first three, the caller holds the kernel's lock.
  /// Checks a launch, and gives the driver's kernel all that it needs for it.
  Result<ze::DeviceKernel*> prepareLaunch(Step& encoder, const Launch& launch);
  bool takesImagesOrSamplers() const;
  Status launchIn(Step& encoder, const Launch& launch);
  Result<Size3> suggestGroup(Queue& queue, const NdRange& range);
  Status countCooperativeGroups(Device& device, uint32_t dimensions, const size_t* group,
                                size_t localBytes, uint32_t& count);

 private:
  /// By module, and the first is never removed.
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
  Status passArguments(ze::DeviceKernel& deviceKernel, Step& encoder, size_t& localBytes);

  ze::DeviceKernel& primary_;
  mutable std::mutex mutex_;
  std::shared_ptr<DeviceKernels> deviceKernels_;
  /// By the program's devices, each found when it is first needed.
  mutable std::vector<std::atomic<ze::DeviceKernel*>> byDevice_;
  /// Of the latest launch, under the kernel's lock.
  const Device* latestDevice_ = nullptr;
  ze::DeviceKernel* latestDeviceKernel_ = nullptr;
  bool imported_ = false;
  bool indirectAccess_ = false;
  ze_cache_config_flags_t cacheConfig_ = 0;
};

}  // namespace urchin
