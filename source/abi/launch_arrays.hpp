// The launch call of release 2025.3, whose properties are an array.
#pragma once

#include "core/commands/launch.hpp"

namespace urchin::abi {

inline Status readLaunchProperty(const ur_kernel_launch_property_t& property,
                                 LaunchOptions& options) {
  switch (numberIn(property.id)) {
    case UR_KERNEL_LAUNCH_PROPERTY_ID_IGNORE:
    // This property only permits commands to overlap, so it can be ignored.
    case UR_KERNEL_LAUNCH_PROPERTY_ID_OPPORTUNISTIC_QUEUE_SERIALIZE: return {};
    case UR_KERNEL_LAUNCH_PROPERTY_ID_COOPERATIVE:
      options.cooperative = property.value.cooperative != 0;
      return {};
    case UR_KERNEL_LAUNCH_PROPERTY_ID_CLUSTER_DIMENSION:
      std::copy_n(property.value.clusterDim, options.cluster.size(), options.cluster.begin());
      return {};
    case UR_KERNEL_LAUNCH_PROPERTY_ID_WORK_GROUP_MEMORY:
      options.scratchBytes = property.value.workgroup_mem_size;
      return {};
    default:
      return fail(UR_RESULT_ERROR_INVALID_ENUMERATION, "{} is not a launch property",
                  numberIn(property.id));
  }
}

[[gnu::always_inline]] inline Status enqueueKernelLaunch(
    Queue& queue, Kernel& kernel, uint32_t dimensions, const size_t* offset, const size_t* global,
    const size_t* local, std::span<const ur_kernel_launch_property_t> properties,
    Submission& submission) {
  Launch launch;
  launch.kernel = &kernel;
  if (!launch.range.read(dimensions, offset, global, local)) [[unlikely]]
    return NdRange::of(dimensions, offset, global, local).takeStatus();
  if (!properties.empty()) [[unlikely]] {
    for (const auto& property : properties) UR_TRY(readLaunchProperty(property, launch.options));
  }
  return enqueue(queue, launch, submission);
}

}  // namespace urchin::abi
