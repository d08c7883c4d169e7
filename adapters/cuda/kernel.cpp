#include "base/text.hpp"
#include "cuda/backend.hpp"

namespace urchin {
namespace {

/// The limit on arguments when the driver cannot describe a kernel's parameters. CUDA 12.0 allows
/// 4096 bytes of parameters, so a kernel has no more than that many.
constexpr uint32_t kMaxArguments = 4096;

cu::Metadata::KernelTraits traitsOf(const Program& program, std::string_view name) {
  const auto found = program.metadata().kernels.find(name);
  return found == program.metadata().kernels.end() ? cu::Metadata::KernelTraits() : found->second;
}

}  // namespace

Kernel::Kernel(Program& program, Facts facts, const cu::Function& first)
    : KernelBase(program, std::move(facts)),
      firstFunction_(first),
      traits_(traitsOf(program, name())),
      functions_(program.devices().size()) {}

Status Kernel::create(Program& program, const char* name, Ref<Kernel>& kernel) {
  auto module = program.moduleOn(nullptr);
  if (!module.ok()) return explainKernelLookup(module.takeStatus(), program, name);
  auto function = (*module)->function(name);
  if (!function.ok()) return explainKernelLookup(function.takeStatus(), program, name);
  const auto& sizes = (*function)->parameterSizes;
  kernel = make<Kernel>(program,
                        Facts{name, sizes ? static_cast<uint32_t>(sizes->size()) : kMaxArguments,
                              traitsOf(program, name).requiredGroup, sizes.has_value()},
                        **function);
  return {};
}

Result<Ref<Kernel>> Kernel::duplicate() { return make<Kernel>(program(), facts(), firstFunction_); }

Result<const cu::Function*> Kernel::functionOn(const Device& device) const {
  UR_TRY_ASSIGN(const size_t index, program().indexOf(device));
  const cu::Function* function = functions_[index].load(std::memory_order_acquire);
  if (function) [[likely]]
    return function;
  UR_TRY_ASSIGN(cu::Module * module, program().moduleOn(&device));
  UR_TRY_ASSIGN(function, module->function(name()));
  if (function->parameterSizes != firstFunction_.parameterSizes) {
    return fail(UR_RESULT_ERROR_INVALID_KERNEL, "kernel {} has other parameters on GPU {}",
                quoteSymbol(name()), device.native());
  }
  functions_[index] = function;
  return function;
}

Status Kernel::bind(const Argument& argument) const {
  using Kind = Argument::Kind;
  if (argument.kind == Kind::Mem && argument.data) {
    if (const ImageShape* image = objectOf<Mem>(argument.data)->image())
      UR_TRY(Image::checkForKernel(*image));
  }
  bool fits = argument.size != 0 || (argument.kind != Kind::Value && argument.kind != Kind::Local);
  if (fits && firstFunction_.parameterSizes) {
    const size_t size = (*firstFunction_.parameterSizes)[argument.index];
    const bool isNumber = argument.kind == Kind::Local || argument.kind == Kind::Sampler;
    fits = argument.kind == Kind::Value
               ? size == argument.size
               : size == sizeof(void*) || (isNumber && size == sizeof(uint32_t));
  }
  return fits ? Status()
              : fail(UR_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE,
                     "the size does not suit the parameter");
}

std::string Kernel::argumentType(uint32_t index) const {
  return firstFunction_.parameterSizes
             ? format("parameter of {} bytes", (*firstFunction_.parameterSizes)[index])
             : "";
}

Status Kernel::applyExecInfo(ur_kernel_exec_info_t name, const void* value) {
  // A CUDA kernel can always access all memory, so only the cache configuration needs handling.
  if (name != UR_KERNEL_EXEC_INFO_CACHE_CONFIG) return {};
  const auto& config = *static_cast<const ur_kernel_cache_config_t*>(value);
  if (config != UR_KERNEL_CACHE_CONFIG_DEFAULT) {
    UR_LOG(adapterLog, Warning,
           "urKernelSetExecInfo ignored {}: the driver divides the cache by each launch's local "
           "memory",
           nameOf(config));
  }
  return {};
}

Status Kernel::describe(ur_kernel_info_t name, const Reply<ur_kernel_info_t>& reply) const {
  switch (name) {
    case UR_KERNEL_INFO_ATTRIBUTES: {
      const auto [x, y, z] = requiredGroup();
      return reply.withText(x == 0 ? "" : format("reqd_work_group_size({},{},{})", x, y, z));
    }
    case UR_KERNEL_INFO_NUM_REGS:
      return reply.withNumber(firstFunction_.withoutOffset.registers, sizeof(uint32_t));
    default: return reply.unsupported();
  }
}

size_t Kernel::maxGroupSize(const cu::EntryPoint& entry) const {
  return traits_.largestLinearGroup == 0
             ? entry.maxThreadsPerBlock
             : std::min(entry.maxThreadsPerBlock, traits_.largestLinearGroup);
}

Status Kernel::describeGroup(Device& device, ur_kernel_group_info_t name,
                             const Reply<ur_kernel_group_info_t>& reply) const {
  UR_TRY_ASSIGN(const cu::Function* function, functionOn(device));
  const Device::Limits& limits = device.limits();
  const auto answer = [&](size_t number) { return reply.withNumber(number, sizeof number); };
  switch (name) {
    case UR_KERNEL_GROUP_INFO_GLOBAL_WORK_SIZE:
      return reply.with<UR_KERNEL_GROUP_INFO_GLOBAL_WORK_SIZE>(
          Size3{limits.maxGridSize[0] * limits.maxBlockSize[0],
                limits.maxGridSize[1] * limits.maxBlockSize[1],
                limits.maxGridSize[2] * limits.maxBlockSize[2]});
    case UR_KERNEL_GROUP_INFO_WORK_GROUP_SIZE: {
      // Report at least the required size, so that a kernel whose reqd_work_group_size was
      // miscompiled gets as far as its launch, which explains the real cause.
      const auto [x, y, z] = requiredGroup();
      const size_t required =
          requires3dGroup() ? std::min(x * y * z, limits.maxThreadsPerBlock) : 0;
      return answer(std::max(required, maxGroupSize(function->withoutOffset)));
    }
    case UR_KERNEL_GROUP_INFO_LOCAL_MEM_SIZE:
      return answer(function->withoutOffset.staticLocalBytes);
    case UR_KERNEL_GROUP_INFO_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: return answer(limits.warpSize);
    case UR_KERNEL_GROUP_INFO_PRIVATE_MEM_SIZE: return answer(function->withoutOffset.privateBytes);
    case UR_KERNEL_GROUP_INFO_COMPILE_MAX_WORK_GROUP_SIZE:
      return reply.with<UR_KERNEL_GROUP_INFO_COMPILE_MAX_WORK_GROUP_SIZE>(traits_.largestGroup);
    case UR_KERNEL_GROUP_INFO_COMPILE_MAX_LINEAR_WORK_GROUP_SIZE:
      return answer(traits_.largestLinearGroup);
    default: return reply.unsupported();
  }
}

Status Kernel::querySubGroup(Device& device, ur_kernel_sub_group_info_t name,
                             const Reply<ur_kernel_sub_group_info_t>& reply) const {
  UR_TRY_ASSIGN(const cu::Function* function, functionOn(device));
  const size_t warpSize = device.limits().warpSize;
  const auto answer = [&](size_t number) { return reply.withNumber(number, sizeof(uint32_t)); };
  switch (name) {
    case UR_KERNEL_SUB_GROUP_INFO_MAX_SUB_GROUP_SIZE: return answer(warpSize);
    case UR_KERNEL_SUB_GROUP_INFO_MAX_NUM_SUB_GROUPS:
      return answer((maxGroupSize(function->withoutOffset) + warpSize - 1) / warpSize);
    case UR_KERNEL_SUB_GROUP_INFO_COMPILE_NUM_SUB_GROUPS: return answer(0);
    case UR_KERNEL_SUB_GROUP_INFO_SUB_GROUP_SIZE_INTEL: return answer(traits_.subGroup);
    default: return reply.unsupported();
  }
}

}  // namespace urchin
