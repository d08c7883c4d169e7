// Kernels, their arguments and their launches.
#include <array>

#include "images.hpp"
#include "modules.hpp"

namespace ze_driver {
namespace {

using Triple = std::array<size_t, 3>;

/// No two groups are sure to run at the same time.
constexpr uint32_t kMaxCooperativeGroups = 1;

struct Argument {
  Parameter kind;
  size_t size = 0;    ///< 0 until it is set.
  std::string bytes;  ///< As OpenCL wants them.
  /// As with hardware, it is found when the argument is set, and not again at a launch.
  Ref<Object> object;
};

struct Kernel : Object {
  static constexpr auto kKind = ZE_TEST_DRIVER_KERNELS;
  std::string name;
  std::vector<Argument> arguments;
  Triple groupSize{1, 1, 1}, requiredSize{}, offset{};
  size_t staticLocalMemory = 0;
  ze_kernel_indirect_access_flags_t indirectAccess = 0;
  std::mutex nativeMutex;  ///< Held from setting OpenCL's arguments until the enqueue.
  ClOwned<cl_kernel> native;

  template <class T>
  T groupInfo(cl_kernel_work_group_info query) const {
    T value{};
    clGetKernelWorkGroupInfo(native.get(), openCl().device, query, sizeof value, &value, nullptr);
    return value;
  }

  uint32_t subGroupInfo(cl_kernel_sub_group_info query, size_t inputSize = 0,
                        const void* input = nullptr) const {
    size_t value = 0;
    clGetKernelSubGroupInfo(native.get(), openCl().device, query, inputSize, input, sizeof value,
                            &value, nullptr);
    return value;
  }
};

std::string bytesOf(const void* pointer) {
  return {reinterpret_cast<const char*>(&pointer), sizeof pointer};
}

void* pointerIn(const void* bytes) {
  void* pointer = nullptr;
  if (bytes) std::memcpy(&pointer, bytes, sizeof pointer);
  return pointer;
}

void setHandleArgument(Argument& argument, void* value) {
  if (argument.kind == Parameter::Pointer) {
    argument.bytes = bytesOf(value);
    argument.object = regions().containing(value);
  } else if (argument.kind == Parameter::Sampler) {
    const auto sampler = find<Sampler>(value);
    argument.bytes = bytesOf(sampler->native.get());
    argument.object = sampler;
  } else {
    const auto image = find<Image>(value);
    if (argument.kind == Parameter::WrittenImage && !image->kernelsMayWrite)
      misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "the image lacks ZE_IMAGE_FLAG_KERNEL_WRITE");
    argument.bytes = bytesOf(image->native.get());
    argument.object = image;
  }
}

void useArguments(const List& list, Operation& operation, const Kernel& kernel) {
  size_t localMemory = kernel.staticLocalMemory;
  for (size_t index = 0; index < kernel.arguments.size(); ++index) {
    const auto& [kind, size, bytes, object] = kernel.arguments[index];
    if (size == 0) {
      refuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "argument %zu of %s is not set", index,
             kernel.name.c_str());
    }
    if (kind == Parameter::Local) localMemory += std::min<size_t>(size, UINT32_MAX);
    if (!object) continue;
    if (!object->handle) {
      misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT,
             "the %s of argument %zu of %s went away after it was set", nameOf(object->kind), index,
             kernel.name.c_str());
    }
    if (kind == Parameter::Pointer) {
      useRegion(list, operation, std::static_pointer_cast<Region>(object));
    } else if (kind == Parameter::Sampler) {
      requireContext(*object, list.context);
      operation.uses.push_back(object);
    } else {
      useImage(list, operation, std::static_pointer_cast<Image>(object));
    }
  }
  if (localMemory > maxLocalMemory()) {
    refuse(ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY, "%zu bytes of local memory exceed the device's %u",
           localMemory, maxLocalMemory());
  }
}

/// The kernel's state at the append.
struct Launch {
  Kernel* kernel;
  std::vector<Argument> arguments;
  Triple offset, globalSize, groupSize;

  void operator()() const {
    cl_uint dimensions = 3;
    while (dimensions > 1 && globalSize[dimensions - 1] == 1 && offset[dimensions - 1] == 0)
      --dimensions;
    cl_command_queue queue = threadQueue();
    std::unique_lock lock(kernel->nativeMutex);
    cl_kernel native = kernel->native.get();
    for (cl_uint index = 0; index < arguments.size(); ++index) {
      const auto& [kind, size, bytes, object] = arguments[index];
      checkCl(kind == Parameter::Pointer
                  ? clSetKernelArgSVMPointer(native, index, pointerIn(bytes.data()))
                  : clSetKernelArg(native, index, size, bytes.empty() ? nullptr : bytes.data()),
              "clSetKernelArg");
    }
    checkCl(clEnqueueNDRangeKernel(queue, native, dimensions, offset.data(), globalSize.data(),
                                   groupSize.data(), 0, nullptr, nullptr),
            "clEnqueueNDRangeKernel");
    lock.unlock();
    checkCl(clFinish(queue), "clFinish");
  }
};

void appendLaunch(ze_command_list_handle_t listHandle, ze_kernel_handle_t kernelHandle,
                  const ze_group_count_t& groups, Events events) {
  const auto list = find<List>(listHandle);
  const auto kernel = find<Kernel>(kernelHandle);
  requireContext(*kernel, list->context);
  if (!list->group().computes)
    misuse(ZE_RESULT_ERROR_INVALID_COMMAND_LIST_TYPE, "a copy engine cannot run a kernel");
  if (static_cast<Module&>(*kernel->parent).device->card != list->device->card)
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "the kernel's module was built for another card");
  Operation operation{.uses = {kernel}};
  useArguments(*list, operation, *kernel);
  const Triple& size = kernel->groupSize;
  const Triple globalSize{size[0] * groups.groupCountX, size[1] * groups.groupCountY,
                          size[2] * groups.groupCountZ};
  if (globalSize[0] != 0 && globalSize[1] != 0 && globalSize[2] != 0)
    operation.work = Launch{kernel.get(), kernel->arguments, kernel->offset, globalSize, size};
  append(list, std::move(operation), events);
}

}  // namespace

void zeKernelCreate(ze_module_handle_t handle, const ze_kernel_desc_t* desc,
                    ze_kernel_handle_t* result) {
  const auto module = find<Module>(handle);
  cl_program program = module->linked();
  auto kernel = std::make_shared<Kernel>();
  kernel->name = &required(required(desc).pKernelName);
  const auto& kernels = module->program.interface.kernels;
  if (!kernels.contains(kernel->name))
    refuse(ZE_RESULT_ERROR_INVALID_KERNEL_NAME, "the module has no kernel %s", desc->pKernelName);
  for (const Parameter kind : kernels.at(kernel->name)) kernel->arguments.push_back({kind});
  cl_int code = CL_SUCCESS;
  kernel->native.reset(clCreateKernel(program, desc->pKernelName, &code));
  checkCl(code, "clCreateKernel");
  kernel->staticLocalMemory = kernel->groupInfo<cl_ulong>(CL_KERNEL_LOCAL_MEM_SIZE);
  kernel->requiredSize = kernel->groupInfo<Triple>(CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
  if (kernel->requiredSize[0] != 0) kernel->groupSize = kernel->requiredSize;
  publish(result, kernel, module);
}

void zeKernelDestroy(ze_kernel_handle_t kernel) { destroy(find<Kernel>(kernel)); }

void zeKernelSetArgumentValue(ze_kernel_handle_t handle, uint32_t index, size_t size,
                              const void* value) {
  const auto kernel = find<Kernel>(handle);
  if (index >= kernel->arguments.size()) {
    refuse(ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_INDEX,
           "%s has %zu arguments, so none at index %u", kernel->name.c_str(),
           kernel->arguments.size(), index);
  }
  Argument& argument = kernel->arguments[index];
  const auto requireFit = [&](bool fits) {
    if (fits) return;
    refuse(ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE,
           "argument %u of %s cannot take %zu bytes%s", index, kernel->name.c_str(), size,
           value ? "" : " without a value");
  };
  if (argument.kind == Parameter::Local) {
    requireFit(size != 0 && !value);
  } else if (argument.kind == Parameter::Value) {
    requireFit(size != 0 && size <= kPageSize);
    // A null value stands for zeros.
    auto bytes =
        value ? std::string(static_cast<const char*>(value), size) : std::string(size, '\0');
    if (size != argument.size) {
      const std::lock_guard lock(kernel->nativeMutex);
      requireFit(clSetKernelArg(kernel->native.get(), index, size, bytes.data()) == CL_SUCCESS);
    }
    argument.bytes = std::move(bytes);
  } else {
    requireFit(size == sizeof(void*));
    setHandleArgument(argument, pointerIn(value));
  }
  argument.size = size;
}

void zeKernelSetGroupSize(ze_kernel_handle_t handle, uint32_t x, uint32_t y, uint32_t z) {
  const auto kernel = find<Kernel>(handle);
  if (std::min({x, y, z}) == 0 || std::max({x, y, z}) > kMaxGroupSize ||
      x * y * z > kMaxGroupSize) {
    misuse(ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION,
           "a group of %u by %u by %u is not within 1 to %u items", x, y, z, kMaxGroupSize);
  }
  if (kernel->requiredSize[0] != 0 && kernel->requiredSize != Triple{x, y, z})
    refuse(ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION, "the kernel requires another group size");
  kernel->groupSize = {x, y, z};
}

void zeKernelSuggestGroupSize(ze_kernel_handle_t kernel, uint32_t globalX, uint32_t globalY,
                              uint32_t globalZ, uint32_t* x, uint32_t* y, uint32_t* z) {
  find<Kernel>(kernel);
  if (std::min({globalX, globalY, globalZ}) == 0)
    misuse(ZE_RESULT_ERROR_INVALID_GLOBAL_WIDTH_DIMENSION, "a global size is 0");
  // Nothing promises that a suggestion is the size that the kernel requires.
  uint32_t room = 256;
  for (const auto& [global, group] : {std::pair(globalX, x), {globalY, y}, {globalZ, z}}) {
    for (required(group) = std::min(room, global); global % *group != 0;) --*group;
    room /= *group;
  }
}

void zeKernelSuggestMaxCooperativeGroupCount(ze_kernel_handle_t kernel, uint32_t* count) {
  find<Kernel>(kernel);
  required(count) = kMaxCooperativeGroups;
}

void zeKernelSetGlobalOffsetExp(ze_kernel_handle_t kernel, uint32_t x, uint32_t y, uint32_t z) {
  find<Kernel>(kernel)->offset = {x, y, z};
}

void zeKernelSetIndirectAccess(ze_kernel_handle_t kernel, ze_kernel_indirect_access_flags_t flags) {
  find<Kernel>(kernel)->indirectAccess = flags;
}

void zeKernelGetIndirectAccess(ze_kernel_handle_t kernel,
                               ze_kernel_indirect_access_flags_t* flags) {
  required(flags) = find<Kernel>(kernel)->indirectAccess;
}

void zeKernelSetCacheConfig(ze_kernel_handle_t kernel, ze_cache_config_flags_t) {
  find<Kernel>(kernel);
}

void zeKernelGetName(ze_kernel_handle_t kernel, size_t* size, char* name) {
  answerText(size, name, find<Kernel>(kernel)->name);
}

void zeKernelGetSourceAttributes(ze_kernel_handle_t handle, uint32_t* size, char** text) {
  const auto kernel = find<Kernel>(handle);
  std::string attributes = clText(clGetKernelInfo, kernel->native.get(), CL_KERNEL_ATTRIBUTES);
  if (const auto [x, y, z] = kernel->requiredSize; x != 0 && attributes.empty()) {
    attributes = "reqd_work_group_size(" + std::to_string(x) + ',' + std::to_string(y) + ',' +
                 std::to_string(z) + ')';
  }
  answerText(size, text ? *text : nullptr, attributes);
}

void zeKernelGetProperties(ze_kernel_handle_t handle, ze_kernel_properties_t* properties) {
  const auto kernel = find<Kernel>(handle);
  const std::lock_guard lock(kernel->nativeMutex);
  const Triple largest =
      kernel->requiredSize[0] ? kernel->requiredSize : Triple{kMaxGroupSize, 1, 1};
  const uint32_t subGroupSize = std::max(
      1U, kernel->subGroupInfo(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, sizeof largest, &largest));
  answer(properties,
         {.numKernelArgs = static_cast<uint32_t>(kernel->arguments.size()),
          .requiredGroupSizeX = static_cast<uint32_t>(kernel->requiredSize[0]),
          .requiredGroupSizeY = static_cast<uint32_t>(kernel->requiredSize[1]),
          .requiredGroupSizeZ = static_cast<uint32_t>(kernel->requiredSize[2]),
          .requiredSubgroupSize = kernel->subGroupInfo(CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL),
          .maxSubgroupSize = subGroupSize,
          .maxNumSubgroups = kMaxGroupSize / subGroupSize,
          .localMemSize = static_cast<uint32_t>(kernel->staticLocalMemory),
          .privateMemSize =
              static_cast<uint32_t>(kernel->groupInfo<cl_ulong>(CL_KERNEL_PRIVATE_MEM_SIZE))});
  if (auto* preferred = chained<ze_kernel_preferred_group_size_properties_t>(
          properties->pNext, ZE_STRUCTURE_TYPE_KERNEL_PREFERRED_GROUP_SIZE_PROPERTIES))
    preferred->preferredMultiple = subGroupSize;
  auto* limit = chained<ze_kernel_max_group_size_properties_ext_t>(
      properties->pNext, ZE_STRUCTURE_TYPE_KERNEL_MAX_GROUP_SIZE_EXT_PROPERTIES);
  if (limit && !settings().old) limit->maxGroupSize = kMaxGroupSize;
}

void zeCommandListAppendLaunchKernel(ze_command_list_handle_t list, ze_kernel_handle_t kernel,
                                     const ze_group_count_t* groups, ze_event_handle_t signal,
                                     uint32_t waitCount, ze_event_handle_t* waits) {
  appendLaunch(list, kernel, required(groups), {signal, waitCount, waits});
}

void zeCommandListAppendLaunchCooperativeKernel(ze_command_list_handle_t list,
                                                ze_kernel_handle_t kernel,
                                                const ze_group_count_t* groups,
                                                ze_event_handle_t signal, uint32_t waitCount,
                                                ze_event_handle_t* waits) {
  const auto [x, y, z] = required(groups);
  if (std::max({x, y, z}) > kMaxCooperativeGroups)
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "a cooperative launch may have only one group");
  appendLaunch(list, kernel, *groups, {signal, waitCount, waits});
}

}  // namespace ze_driver
