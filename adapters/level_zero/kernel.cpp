#include "level_zero/backend.hpp"

namespace urchin {
namespace {

KernelBase::Facts kernelFactsOf(const ze::DeviceKernel& deviceKernel, std::string name,
                                const Program& program) {
  const ze_kernel_properties_t& properties = deviceKernel.properties();
  Size3 required{properties.requiredGroupSizeX, properties.requiredGroupSizeY,
                 properties.requiredGroupSizeZ};
  for (size_t& side : required)
    side = properties.requiredGroupSizeX == 0 ? 0 : std::max<size_t>(side, 1);
  return {std::move(name), properties.numKernelArgs, required, true,
          KernelBase::largestValueOnGpus(program)};
}

}  // namespace

Kernel::Kernel(Program& program, Facts facts, std::shared_ptr<ze::DeviceKernel> primary,
               const ze::Module* module)
    : KernelBase(program, std::move(facts)),
      primary_(*primary),
      deviceKernels_(std::make_shared<DeviceKernels>()),
      byDevice_(program.devices().size()) {
  deviceKernels_->emplace_back(module, std::move(primary));
}

Kernel::~Kernel() { program().context().queues().keepUntilDone(std::move(deviceKernels_)); }

Status Kernel::create(Program& program, const char* name, Ref<Kernel>& kernel) {
  auto module = program.moduleOn(nullptr);
  if (!module.ok()) return explainKernelLookup(module.takeStatus(), program, name);
  auto deviceKernel = ze::DeviceKernel::create(*module, name);
  if (!deviceKernel.ok()) return explainKernelLookup(deviceKernel.takeStatus(), program, name);
  kernel = make<Kernel>(program, kernelFactsOf(**deviceKernel, name, program), *deviceKernel,
                        (*module).get());
  return {};
}

Status Kernel::adopt(ur_native_handle_t handle, Context&, Program* program,
                     const ur_kernel_native_properties_t* properties, Ref<Kernel>& kernel) {
  UR_TRY_ASSIGN(ze_kernel_handle_t native, ze::nativeFrom<ze_kernel_handle_t>(handle));
  if (!program)
    return fail(UR_RESULT_ERROR_INVALID_NULL_HANDLE,
                "Level Zero cannot say which module a kernel is from, so hProgram must");
  UR_TRY_ASSIGN(const ze::ModulePtr module, program->moduleOn(nullptr));
  size_t size = 0;
  UR_TRY(ZE_CALL(zeKernelGetName, native, &size, nullptr));
  std::string name(size + 1, '\0');
  UR_TRY(ZE_CALL(zeKernelGetName, native, &size, name.data()));
  const auto deviceKernel = std::make_shared<ze::DeviceKernel>(module, native, false);
  UR_TRY(deviceKernel->readProperties());
  deviceKernel->expose();
  kernel = make<Kernel>(*program, kernelFactsOf(*deviceKernel, name.c_str(), *program),
                        deviceKernel, module.get());
  kernel->imported_ = true;
  kernel->loseTrackOfArguments();
  if (ownsNative(properties)) deviceKernel->takeOwnership();
  return {};
}

Status Kernel::nativeHandle(ur_native_handle_t& handle) {
  primary_.expose();
  return storeNativeHandle(primary_.native(), handle);
}

Result<Ref<Kernel>> Kernel::duplicate() {
  Ref<Kernel> copy;
  UR_TRY(create(program(), name().c_str(), copy));
  const std::lock_guard guard(lock());
  copy->indirectAccess_ = indirectAccess_;
  copy->cacheConfig_ = cacheConfig_;
  return copy;
}

Result<ze::DeviceKernel*> Kernel::deviceKernelOn(const Device& device) const {
  UR_TRY_ASSIGN(const size_t index,
                &program().devices()[0] == &device ? Result(size_t{0}) : program().indexOf(device));
  if (ze::DeviceKernel* known = byDevice_[index].load(std::memory_order_acquire)) [[likely]]
    return known;
  UR_TRY_ASSIGN(const ze::ModulePtr module, program().moduleOn(&device));
  const std::lock_guard guard(mutex_);
  auto found = std::ranges::find(*deviceKernels_, module.get(), &DeviceKernels::value_type::first);
  if (found == deviceKernels_->end()) {
    UR_TRY_ASSIGN(auto deviceKernel, ze::DeviceKernel::create(module, name().c_str()));
    if (deviceKernel->properties().numKernelArgs != facts().argumentCount)
      return fail(UR_RESULT_ERROR_INVALID_KERNEL, "the kernel has other parameters on {}",
                  device.name());
    found = deviceKernels_->emplace(found, module.get(), std::move(deviceKernel));
  }
  byDevice_[index] = found->second.get();
  return found->second.get();
}

Status Kernel::bind(const Argument& argument) {
  if (argument.kind != Argument::Kind::Value && argument.kind != Argument::Kind::Local) return {};
  // A value that may be a pointer is set at the launch, like any other pointer.
  if (mayBeAddress(argument) && !primary_.isExposed()) return {};
  return primary_.setArgument(argument.index, argument.size, argument.data);
}

Status Kernel::applyExecInfo(ur_kernel_exec_info_t name, const void* value) {
  bool indirect = indirectAccess_;
  ze_cache_config_flags_t cache = cacheConfig_;
  if (name == UR_KERNEL_EXEC_INFO_CACHE_CONFIG) {
    const uint32_t config = numberIn(*static_cast<const ur_kernel_cache_config_t*>(value));
    cache = config == UR_KERNEL_CACHE_CONFIG_LARGE_SLM    ? ZE_CACHE_CONFIG_FLAG_LARGE_SLM
            : config == UR_KERNEL_CACHE_CONFIG_LARGE_DATA ? ZE_CACHE_CONFIG_FLAG_LARGE_DATA
                                                          : 0;
  } else {
    // Indirect access to all USM covers any list of pointers.
    indirect = name == UR_KERNEL_EXEC_INFO_USM_PTRS || *static_cast<const ur_bool_t*>(value);
  }
  UR_TRY(primary_.configure(indirect, cache));
  indirectAccess_ = indirect;
  cacheConfig_ = cache;
  return {};
}

Status Kernel::describe(ur_kernel_info_t name, const Reply<ur_kernel_info_t>& reply) const {
  switch (name) {
    case UR_KERNEL_INFO_ATTRIBUTES: {
      uint32_t size = 0;
      UR_TRY(ZE_CALL(zeKernelGetSourceAttributes, primary_.native(), &size, nullptr));
      std::string text(size + 1, '\0');
      char* place = text.data();
      if (size != 0) UR_TRY(ZE_CALL(zeKernelGetSourceAttributes, primary_.native(), &size, &place));
      return reply.withText(text.c_str());
    }
    case UR_KERNEL_INFO_SPILL_MEM_SIZE: {
      std::vector<uint32_t> sizes;
      for (const Device* device : program().devices()) {
        auto deviceKernel = deviceKernelOn(*device);
        sizes.push_back(deviceKernel.ok() ? (*deviceKernel)->properties().spillMemSize : 0);
      }
      return reply.with<UR_KERNEL_INFO_SPILL_MEM_SIZE>(sizes);
    }
    default: return reply.unsupported();
  }
}

Status Kernel::describeGroup(Device& device, ur_kernel_group_info_t name,
                             const Reply<ur_kernel_group_info_t>& reply) const {
  UR_TRY_ASSIGN(const ze::DeviceKernel* deviceKernel, deviceKernelOn(device));
  const ze_kernel_properties_t& properties = deviceKernel->properties();
  const ze_device_compute_properties_t& compute = device.facts().compute;
  const auto answer = [&](size_t number) { return reply.withNumber(number, sizeof number); };
  switch (name) {
    case UR_KERNEL_GROUP_INFO_GLOBAL_WORK_SIZE:
      return reply.with<UR_KERNEL_GROUP_INFO_GLOBAL_WORK_SIZE>(
          Size3{size_t{compute.maxGroupCountX} * compute.maxGroupSizeX,
                size_t{compute.maxGroupCountY} * compute.maxGroupSizeY,
                size_t{compute.maxGroupCountZ} * compute.maxGroupSizeZ});
    case UR_KERNEL_GROUP_INFO_WORK_GROUP_SIZE: return answer(deviceKernel->largestGroup(device));
    case UR_KERNEL_GROUP_INFO_LOCAL_MEM_SIZE: return answer(properties.localMemSize);
    case UR_KERNEL_GROUP_INFO_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
      return answer(std::max(properties.maxSubgroupSize, 1U));
    case UR_KERNEL_GROUP_INFO_PRIVATE_MEM_SIZE: return answer(properties.privateMemSize);
    default: return reply.unsupported();
  }
}

Status Kernel::querySubGroup(Device& device, ur_kernel_sub_group_info_t name,
                             const Reply<ur_kernel_sub_group_info_t>& reply) const {
  UR_TRY_ASSIGN(const ze::DeviceKernel* deviceKernel, deviceKernelOn(device));
  const ze_kernel_properties_t& properties = deviceKernel->properties();
  const auto answer = [&](uint32_t number) { return reply.withNumber(number, sizeof number); };
  switch (name) {
    case UR_KERNEL_SUB_GROUP_INFO_MAX_SUB_GROUP_SIZE: return answer(properties.maxSubgroupSize);
    case UR_KERNEL_SUB_GROUP_INFO_MAX_NUM_SUB_GROUPS: return answer(properties.maxNumSubgroups);
    case UR_KERNEL_SUB_GROUP_INFO_COMPILE_NUM_SUB_GROUPS:
      return answer(properties.requiredNumSubGroups);
    case UR_KERNEL_SUB_GROUP_INFO_SUB_GROUP_SIZE_INTEL:
      return answer(properties.requiredSubgroupSize);
    default: return reply.unsupported();
  }
}

}  // namespace urchin
