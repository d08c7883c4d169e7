#include "kernels.hpp"

#include "images.hpp"

namespace ze_driver {
namespace {

std::string bytesOf(const void* pointer) {
  return {reinterpret_cast<const char*>(&pointer), sizeof pointer};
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

/// As Intel's driver does, it takes a value that is too large, and cuts it short. Zero if it is too
/// small.
size_t fittingSize(Kernel& kernel, uint32_t index, const std::string& bytes) {
  const std::lock_guard lock(kernel.nativeMutex);
  size_t size = bytes.size();
  while (size != 0 && clSetKernelArg(kernel.native.get(), index, size, bytes.data()) != CL_SUCCESS)
    --size;
  return size;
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

void setArgument(const Ref<Kernel>& kernel, std::vector<Argument>& arguments, uint32_t index,
                 size_t size, const void* value) {
  if (index >= arguments.size()) {
    refuse(ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_INDEX,
           "%s has %zu arguments, so none at index %u", kernel->name.c_str(), arguments.size(),
           index);
  }
  Argument& argument = arguments[index];
  const auto requireFit = [&](bool fits) {
    if (fits) return;
    refuse(ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE,
           "argument %u of %s cannot take %zu bytes%s", index, kernel->name.c_str(), size,
           value ? "" : " without a value");
  };
  if (argument.kind == Parameter::Local) {
    requireFit(!value);
    size = std::max<size_t>(size, 1);
  } else if (argument.kind == Parameter::Value) {
    size = std::min<size_t>(size, kMaxArgumentBytes);
    // A null value stands for zeros.
    const auto bytes =
        value ? std::string(static_cast<const char*>(value), size) : std::string(size, '\0');
    const size_t fitting = size == argument.size ? size : fittingSize(*kernel, index, bytes);
    requireFit(fitting != 0);
    argument.bytes = bytes.substr(0, size = fitting);
  } else {
    requireFit(size >= sizeof(void*));
    setHandleArgument(argument, pointerIn(value));
  }
  argument.size = size;
}

void zeKernelSetArgumentValue(ze_kernel_handle_t handle, uint32_t index, size_t size,
                              const void* value) {
  const auto kernel = find<Kernel>(handle);
  setArgument(kernel, kernel->arguments, index, size, value);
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

}  // namespace ze_driver
