// The launch calls of release 2026.0 and later. Their properties are a `pNext` chain, and they may
// carry the kernel's arguments.
#pragma once

#include "core/commands/launch.hpp"

namespace urchin::abi {

using GivenArguments = std::span<const ur_exp_kernel_arg_properties_t>;

inline void readLaunchProperties(const ur_kernel_launch_ext_properties_t& chain,
                                 LaunchOptions& options) {
  options.cooperative = chain.flags & UR_KERNEL_LAUNCH_FLAG_COOPERATIVE;
  if (const auto* cluster = findInChain<ur_kernel_launch_cluster_property_t>(
          chain.pNext, UR_STRUCTURE_TYPE_KERNEL_LAUNCH_CLUSTER_PROPERTY))
    std::copy_n(cluster->clusterDim, options.cluster.size(), options.cluster.begin());
  if (const auto* scratch = findInChain<ur_kernel_launch_workgroup_property_t>(
          chain.pNext, UR_STRUCTURE_TYPE_KERNEL_LAUNCH_WORKGROUP_PROPERTY))
    options.scratchBytes = scratch->workgroup_mem_size;
}

inline Result<Argument> readArgument(const ur_exp_kernel_arg_properties_t& given) {
  using enum Argument::Kind;
  const auto& value = given.value;
  const auto object = [&](Argument::Kind kind, const void* handle,
                          bool readOnly) -> Result<Argument> {
    if (handle ? !isOurs(handle) : kind == Sampler) {
      return fail(handle ? UR_RESULT_ERROR_INVALID_ARGUMENT : UR_RESULT_ERROR_INVALID_NULL_HANDLE,
                  "argument {} is null, or belongs to another adapter", given.index);
    }
    return Argument{given.index, kind, handle, 0, readOnly};
  };
  switch (numberIn(given.type)) {
    case UR_EXP_KERNEL_ARG_TYPE_VALUE:
      if (!value.value)
        return fail(UR_RESULT_ERROR_INVALID_NULL_POINTER, "argument {} has no value", given.index);
      return Argument{given.index, Value, value.value, given.size};
    case UR_EXP_KERNEL_ARG_TYPE_POINTER: return Argument{given.index, Pointer, value.pointer};
    case UR_EXP_KERNEL_ARG_TYPE_LOCAL: return Argument{given.index, Local, nullptr, given.size};
    case UR_EXP_KERNEL_ARG_TYPE_MEM_OBJ:
      return object(Mem, value.memObjTuple.hMem, value.memObjTuple.flags == UR_MEM_FLAG_READ_ONLY);
    case UR_EXP_KERNEL_ARG_TYPE_SAMPLER: return object(Sampler, value.sampler, false);
    default:
      return fail(UR_RESULT_ERROR_INVALID_ENUMERATION, "{} is not a type of argument",
                  numberIn(given.type));
  }
}

/// The caller holds the kernel's lock.
inline Status setArgumentsLocked(Kernel& kernel, GivenArguments arguments) {
  for (const auto& given : arguments) {
    if (given.type == UR_EXP_KERNEL_ARG_TYPE_POINTER &&
        kernel.rebindLocked(given.index, given.value.pointer))
      continue;
    UR_TRY_ASSIGN(const Argument argument, readArgument(given));
    UR_TRY(kernel.setLocked(argument));
  }
  return {};
}

inline Status launchWithArguments(Queue& queue, Kernel& kernel, uint32_t dimensions,
                                  const size_t* offset, const size_t* global, const size_t* local,
                                  GivenArguments arguments,
                                  const ur_kernel_launch_ext_properties_t* chain,
                                  Submission& submission) {
  Launch launch;
  launch.kernel = &kernel;
  if (!launch.range.read(dimensions, offset, global, local)) [[unlikely]]
    return NdRange::of(dimensions, offset, global, local).takeStatus();
  if (chain) readLaunchProperties(*chain, launch.options);
  return enqueue(queue, launch, submission, [&] { return setArgumentsLocked(kernel, arguments); });
}

inline Status enqueueKernelLaunch(Queue& queue, Kernel& kernel, uint32_t dimensions,
                                  const size_t* offset, const size_t* global, const size_t* local,
                                  const ur_kernel_launch_ext_properties_t* chain,
                                  Submission& submission) {
  return launchWithArguments(queue, kernel, dimensions, offset, global, local, {}, chain,
                             submission);
}

inline Status suggestGroupWithArguments(Kernel& kernel, Queue& queue, uint32_t dimensions,
                                        const size_t* offset, const size_t* global,
                                        GivenArguments arguments, size_t& firstSize) {
  {
    const std::lock_guard lock(kernel.lock());
    UR_TRY(setArgumentsLocked(kernel, arguments));
  }
  return kernelGetSuggestedLocalWorkSize(kernel, queue, dimensions, offset, global, firstSize);
}

inline Status recordWithArguments(CommandBuffer& buffer, Kernel& kernel, uint32_t dimensions,
                                  const size_t* offset, const size_t* global, const size_t* local,
                                  GivenArguments given, Handles<Kernel> alternatives,
                                  Recording& recording) {
  UR_TRY_ASSIGN(const NdRange range, NdRange::of(dimensions, offset, global, local));
  std::vector<Argument> arguments;
  for (const auto& each : given) {
    UR_TRY_ASSIGN(arguments.emplace_back(), readArgument(each));
  }
  return buffer.addLaunch(kernel, range, alternatives, recording, arguments);
}

}  // namespace urchin::abi
