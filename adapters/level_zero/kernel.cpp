#include "level_zero/backend.hpp"

namespace urchin {
namespace {

KernelBase::Facts factsAbout(const ze::Function& function, std::string name,
                             const Program& program) {
  const ze_kernel_properties_t& properties = function.properties();
  Size3 required{properties.requiredGroupSizeX, properties.requiredGroupSizeY,
                 properties.requiredGroupSizeZ};
  for (size_t& side : required)
    side = properties.requiredGroupSizeX == 0 ? 0 : std::max<size_t>(side, 1);
  return {std::move(name), properties.numKernelArgs, required, true,
          KernelBase::largestValueOnGpus(program)};
}

}  // namespace

Kernel::Kernel(Program& program, Facts facts, std::shared_ptr<ze::Function> first,
               const ze::Module* module)
    : KernelBase(program, std::move(facts)),
      first_(*first),
      functions_(std::make_shared<Functions>()),
      byDevice_(program.devices().size()) {
  functions_->emplace_back(module, std::move(first));
}

Kernel::~Kernel() { program().context().queues().keepUntilDone(std::move(functions_)); }

Status Kernel::create(Program& program, const char* name, Ref<Kernel>& kernel) {
  auto module = program.moduleOn(nullptr);
  if (!module.ok()) return explainName(module.takeStatus(), program, name);
  auto function = ze::Function::create(*module, name);
  if (!function.ok()) return explainName(function.takeStatus(), program, name);
  kernel = make<Kernel>(program, factsAbout(**function, name, program), *function, (*module).get());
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
  const auto function = std::make_shared<ze::Function>(module, native, false);
  UR_TRY(function->readProperties());
  function->expose();
  kernel =
      make<Kernel>(*program, factsAbout(*function, name.c_str(), *program), function, module.get());
  kernel->imported_ = true;
  kernel->loseTrackOfArguments();
  if (ownsNative(properties)) function->own();
  return {};
}

Status Kernel::exportNative(ur_native_handle_t& handle) {
  const std::lock_guard guard(lock());
  first_.expose();
  loseTrackOfArguments();
  return giveNative(first_.native(), handle);
}

Result<Ref<Kernel>> Kernel::duplicate() {
  Ref<Kernel> twin;
  UR_TRY(create(program(), name().c_str(), twin));
  const std::lock_guard guard(lock());
  twin->indirect_ = indirect_;
  twin->cache_ = cache_;
  return twin;
}

Result<ze::Function*> Kernel::functionOn(const Device& device) const {
  UR_TRY_ASSIGN(const size_t index,
                &program().devices()[0] == &device ? Result(size_t{0}) : program().indexOf(device));
  if (ze::Function* known = byDevice_[index].load(std::memory_order_acquire)) [[likely]]
    return known;
  UR_TRY_ASSIGN(const ze::ModulePtr module, program().moduleOn(&device));
  const std::lock_guard guard(mutex_);
  auto found = std::ranges::find(*functions_, module.get(), &Functions::value_type::first);
  if (found == functions_->end()) {
    UR_TRY_ASSIGN(auto function, ze::Function::create(module, name().c_str()));
    if (function->properties().numKernelArgs != facts().argumentCount)
      return fail(UR_RESULT_ERROR_INVALID_KERNEL, "the kernel has other parameters on {}",
                  device.name());
    found = functions_->emplace(found, module.get(), std::move(function));
  }
  byDevice_[index] = found->second.get();
  return found->second.get();
}

Status Kernel::bind(const Argument& argument) {
  if (argument.kind != Argument::Kind::Value && argument.kind != Argument::Kind::Local) return {};
  // The launch sets what may be a pointer, as it does every pointer.
  if (mayBeAddress(argument) && !first_.isExposed()) return {};
  return first_.setArgument(argument.index, argument.size, argument.data);
}

Status Kernel::setExecInfo(ur_kernel_exec_info_t name, size_t size,
                           const ur_kernel_exec_info_properties_t*, const void* value) {
  UR_TRY(checkExecInfo(name, size));
  const std::lock_guard guard(lock());
  bool indirect = indirect_;
  ze_cache_config_flags_t cache = cache_;
  if (name == UR_KERNEL_EXEC_INFO_CACHE_CONFIG) {
    const uint32_t config = numberIn(*static_cast<const ur_kernel_cache_config_t*>(value));
    cache = config == UR_KERNEL_CACHE_CONFIG_LARGE_SLM    ? ZE_CACHE_CONFIG_FLAG_LARGE_SLM
            : config == UR_KERNEL_CACHE_CONFIG_LARGE_DATA ? ZE_CACHE_CONFIG_FLAG_LARGE_DATA
                                                          : 0;
  } else {
    // Access to all memory covers any list of pointers.
    indirect = name == UR_KERNEL_EXEC_INFO_USM_PTRS || *static_cast<const ur_bool_t*>(value);
  }
  UR_TRY(first_.configure(indirect, cache));
  indirect_ = indirect;
  cache_ = cache;
  return {};
}

Status Kernel::describe(ur_kernel_info_t name, const Reply<ur_kernel_info_t>& reply) const {
  switch (name) {
    case UR_KERNEL_INFO_ATTRIBUTES: {
      uint32_t size = 0;
      UR_TRY(ZE_CALL(zeKernelGetSourceAttributes, first_.native(), &size, nullptr));
      std::string text(size + 1, '\0');
      char* place = text.data();
      if (size != 0) UR_TRY(ZE_CALL(zeKernelGetSourceAttributes, first_.native(), &size, &place));
      return reply.withText(text.c_str());
    }
    case UR_KERNEL_INFO_SPILL_MEM_SIZE: {
      std::vector<uint32_t> sizes;
      for (const Device* device : program().devices()) {
        auto function = functionOn(*device);
        sizes.push_back(function.ok() ? (*function)->properties().spillMemSize : 0);
      }
      return reply.with<UR_KERNEL_INFO_SPILL_MEM_SIZE>(sizes);
    }
    default: return reply.unsupported();
  }
}

Status Kernel::describeGroup(Device& device, ur_kernel_group_info_t name,
                             const Reply<ur_kernel_group_info_t>& reply) const {
  UR_TRY_ASSIGN(const ze::Function* function, functionOn(device));
  const ze_kernel_properties_t& properties = function->properties();
  const ze_device_compute_properties_t& compute = device.facts().compute;
  const auto answer = [&](size_t number) { return reply.withNumber(number, sizeof number); };
  switch (name) {
    case UR_KERNEL_GROUP_INFO_GLOBAL_WORK_SIZE:
      return reply.with<UR_KERNEL_GROUP_INFO_GLOBAL_WORK_SIZE>(
          Size3{size_t{compute.maxGroupCountX} * compute.maxGroupSizeX,
                size_t{compute.maxGroupCountY} * compute.maxGroupSizeY,
                size_t{compute.maxGroupCountZ} * compute.maxGroupSizeZ});
    case UR_KERNEL_GROUP_INFO_WORK_GROUP_SIZE: return answer(function->largestGroup(device));
    case UR_KERNEL_GROUP_INFO_LOCAL_MEM_SIZE: return answer(properties.localMemSize);
    case UR_KERNEL_GROUP_INFO_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
      return answer(std::max(properties.maxSubgroupSize, 1U));
    case UR_KERNEL_GROUP_INFO_PRIVATE_MEM_SIZE: return answer(properties.privateMemSize);
    default: return reply.unsupported();
  }
}

Status Kernel::querySubGroup(Device& device, ur_kernel_sub_group_info_t name,
                             const Reply<ur_kernel_sub_group_info_t>& reply) const {
  UR_TRY_ASSIGN(const ze::Function* function, functionOn(device));
  const ze_kernel_properties_t& properties = function->properties();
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
