// The suite is compiled once, for 2025.3. For a later release the linker sends its calls of the
// functions that have changed here, where they become that release's.
#include <ur_api.h>

#include <algorithm>
#include <span>

namespace {

/// ur_kernel_launch_property_t of 2025.3.
struct Property {
  enum : uint32_t { kIgnore, kCooperative, kCluster, kScratch, kSerialize } id;
  union {
    uint32_t clusterDim[3];
    int cooperative;
    size_t bytes;
  } value;
};

#if RELEASE >= 20262
/// No call only sets an argument any more, but this one does little else.
ur_result_t set(ur_kernel_handle_t kernel, ur_exp_kernel_arg_type_t type, uint32_t index,
                size_t size, ur_exp_kernel_arg_value_t value) {
  ur_program_handle_t program = nullptr;
  ur_context_handle_t context = nullptr;
  ur_device_handle_t devices[16]{};
  if (const auto result =
          urKernelGetInfo(kernel, UR_KERNEL_INFO_PROGRAM, sizeof(void*), &program, nullptr))
    return result;
  urKernelGetInfo(kernel, UR_KERNEL_INFO_CONTEXT, sizeof(void*), &context, nullptr);
  urProgramGetInfo(program, UR_PROGRAM_INFO_DEVICES, sizeof devices, devices, nullptr);
  const ur_exp_kernel_arg_properties_t argument{
      UR_STRUCTURE_TYPE_EXP_KERNEL_ARG_PROPERTIES, nullptr, type, index, size, value};
  // The program may have been built for only some of them.
  const auto* built = std::ranges::find_if(devices, [&](ur_device_handle_t device) {
    ur_program_build_status_t status{};
    return device &&
           urProgramGetBuildInfo(program, device, UR_PROGRAM_BUILD_INFO_STATUS, sizeof status,
                                 &status, nullptr) == UR_RESULT_SUCCESS &&
           status == UR_PROGRAM_BUILD_STATUS_SUCCESS;
  });
  ur_queue_handle_t queue = nullptr;
  if (const auto result =
          urQueueCreate(context, built == std::end(devices) ? devices[0] : *built, nullptr, &queue))
    return result;
  const size_t zero = 0, one = 1;
  size_t group = 0;
  const auto result = urKernelGetSuggestedLocalWorkSizeWithArgs(kernel, queue, 1, &zero, &one, 1,
                                                                &argument, &group);
  urQueueRelease(queue);
  return result;
}
#endif

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,bugprone-reserved-identifier): the linker's names.
extern "C" {

ur_result_t __wrap_urEnqueueKernelLaunch(ur_queue_handle_t queue, ur_kernel_handle_t kernel,
                                         uint32_t dimensions, const size_t* offset,
                                         const size_t* global, const size_t* local, uint32_t count,
                                         const Property* properties, uint32_t waitCount,
                                         const ur_event_handle_t* waits, ur_event_handle_t* event) {
  if (!properties && count != 0) return UR_RESULT_ERROR_INVALID_NULL_POINTER;
  ur_kernel_launch_workgroup_property_t scratch{UR_STRUCTURE_TYPE_KERNEL_LAUNCH_WORKGROUP_PROPERTY};
  ur_kernel_launch_cluster_property_t cluster{
      UR_STRUCTURE_TYPE_KERNEL_LAUNCH_CLUSTER_PROPERTY, &scratch, {1, 1, 1}};
  ur_kernel_launch_ext_properties_t chain{UR_STRUCTURE_TYPE_KERNEL_LAUNCH_EXT_PROPERTIES, &cluster};
  for (const auto& [id, value] : std::span(properties, count)) {
    if (id > Property::kSerialize) return UR_RESULT_ERROR_INVALID_ENUMERATION;
    if (id == Property::kCooperative && value.cooperative)
      chain.flags |= UR_KERNEL_LAUNCH_FLAG_COOPERATIVE;
    if (id == Property::kSerialize)
      chain.flags |= UR_KERNEL_LAUNCH_FLAG_OPPORTUNISTIC_QUEUE_SERIALIZE;
    if (id == Property::kCluster) std::ranges::copy(value.clusterDim, cluster.clusterDim);
    if (id == Property::kScratch) scratch.workgroup_mem_size = value.bytes;
  }
#if RELEASE >= 20262
  return urEnqueueKernelLaunchWithArgsExp(queue, kernel, dimensions, offset, global, local, 0,
                                          nullptr, count ? &chain : nullptr, waitCount, waits,
                                          event);
#else
  return urEnqueueKernelLaunch(queue, kernel, dimensions, offset, global, local,
                               count ? &chain : nullptr, waitCount, waits, event);
#endif
}

ur_result_t __wrap_urProgramBuildExp(ur_program_handle_t program, uint32_t count,
                                     ur_device_handle_t* devices, const char* options) {
  return urProgramBuildExp(program, count, devices, 0, options);
}

ur_result_t __wrap_urProgramCompileExp(ur_program_handle_t program, uint32_t count,
                                       ur_device_handle_t* devices, const char* options) {
  return urProgramCompileExp(program, count, devices, 0, options);
}

ur_result_t __wrap_urProgramLinkExp(ur_context_handle_t context, uint32_t deviceCount,
                                    ur_device_handle_t* devices, uint32_t count,
                                    const ur_program_handle_t* inputs, const char* options,
                                    ur_program_handle_t* linked) {
  return urProgramLinkExp(context, deviceCount, devices, 0, count, inputs, options, linked);
}

#if RELEASE >= 20262
ur_result_t __wrap_urKernelSetArgValue(ur_kernel_handle_t kernel, uint32_t index, size_t size,
                                       const void*, const void* value) {
  return set(kernel, UR_EXP_KERNEL_ARG_TYPE_VALUE, index, size, {.value = value});
}

ur_result_t __wrap_urKernelSetArgLocal(ur_kernel_handle_t kernel, uint32_t index, size_t size,
                                       const void*) {
  return set(kernel, UR_EXP_KERNEL_ARG_TYPE_LOCAL, index, size, {});
}

ur_result_t __wrap_urKernelSetArgPointer(ur_kernel_handle_t kernel, uint32_t index, const void*,
                                         const void* pointer) {
  return set(kernel, UR_EXP_KERNEL_ARG_TYPE_POINTER, index, sizeof pointer, {.pointer = pointer});
}

ur_result_t __wrap_urKernelSetArgSampler(ur_kernel_handle_t kernel, uint32_t index, const void*,
                                         ur_sampler_handle_t sampler) {
  return set(kernel, UR_EXP_KERNEL_ARG_TYPE_SAMPLER, index, sizeof(void*), {.sampler = sampler});
}

ur_result_t __wrap_urKernelSetArgMemObj(ur_kernel_handle_t kernel, uint32_t index,
                                        const ur_kernel_arg_mem_obj_properties_t* properties,
                                        ur_mem_handle_t mem) {
  return set(kernel, UR_EXP_KERNEL_ARG_TYPE_MEM_OBJ, index, sizeof(void*),
             {.memObjTuple = {mem, properties ? properties->memoryAccess : 0}});
}
#endif
}
// NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier)
