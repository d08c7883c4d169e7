// Launches, and changes to those of a mutable list.
#include <condition_variable>
#include <thread>

#include "cache.hpp"
#include "images.hpp"
#include "kernels.hpp"

namespace ze_driver {

/// The kernel's state at the append.
struct Launch {
  Kernel* kernel;
  std::vector<Argument> arguments;
  Triple offset, groupSize;
  ze_group_count_t groups;

  Triple globalSize() const {
    return {groupSize[0] * groups.groupCountX, groupSize[1] * groups.groupCountY,
            groupSize[2] * groups.groupCountZ};
  }

  std::vector<void*> pointers() const {
    const std::lock_guard lock(driver().mutex);
    std::vector<void*> all(arguments.size());
    for (size_t i = 0; i < all.size(); ++i) {
      if (arguments[i].kind == Parameter::Pointer)
        all[i] = throughCache(arguments[i].object, pointerIn(arguments[i].bytes.data()));
    }
    return all;
  }

  /// Lets a kernel that runs for long talk to the host through cached memory.
  std::jthread startReconciling() const {
    if (!settings().needsFlush()) return {};
    return std::jthread([this](const std::stop_token& stop) {
      constexpr std::chrono::milliseconds kInterval(200);
      std::condition_variable_any never;
      std::unique_lock lock(driver().mutex);
      while (!never.wait_for(lock, stop, kInterval, [&] { return stop.stop_requested(); })) {
        for (const Argument& argument : arguments) reconcile(argument.object);
      }
    });
  }

  void operator()() const {
    const Triple global = globalSize();
    cl_uint dimensions = 3;
    while (dimensions > 1 && global[dimensions - 1] == 1 && offset[dimensions - 1] == 0)
      --dimensions;
    const std::vector<void*> addresses = pointers();
    const std::jthread reconciler = startReconciling();
    cl_command_queue queue = threadQueue();
    std::unique_lock lock(kernel->nativeMutex);
    cl_kernel native = kernel->native.get();
    for (cl_uint index = 0; index < arguments.size(); ++index) {
      const auto& [kind, size, bytes, object] = arguments[index];
      checkCl(kind == Parameter::Pointer
                  ? clSetKernelArgSVMPointer(native, index, addresses[index])
                  : clSetKernelArg(native, index, size, bytes.empty() ? nullptr : bytes.data()),
              "clSetKernelArg");
    }
    checkCl(clEnqueueNDRangeKernel(queue, native, dimensions, offset.data(), global.data(),
                                   groupSize.data(), 0, nullptr, nullptr),
            "clEnqueueNDRangeKernel");
    lock.unlock();
    checkCl(clFinish(queue), "clFinish");
  }
};

struct MutableLaunch {
  ze_mutable_command_exp_flags_t flags;
  /// Both are set once the launch has been appended.
  Ref<Kernel> kernel;
  Launch launch;
  size_t position = 0;
};

namespace {

void useArguments(const List& list, Operation& operation, const Launch& launch) {
  const Kernel& kernel = *launch.kernel;
  size_t localMemory = kernel.staticLocalMemory;
  for (size_t index = 0; index < launch.arguments.size(); ++index) {
    const auto& [kind, size, bytes, object] = launch.arguments[index];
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

void makeLaunch(const List& list, Operation& operation, const Ref<Kernel>& kernel,
                const Launch& launch) {
  operation.uses = {kernel};
  useArguments(list, operation, launch);
  const Triple global = launch.globalSize();
  operation.work = nullptr;
  if (global[0] != 0 && global[1] != 0 && global[2] != 0) operation.work = launch;
}

void appendLaunch(ze_command_list_handle_t listHandle, ze_kernel_handle_t kernelHandle,
                  const ze_group_count_t& groups, Events events) {
  const auto list = find<List>(listHandle);
  const auto kernel = find<Kernel>(kernelHandle);
  requireContext(*kernel, list->context);
  if (!list->group().computes)
    misuse(ZE_RESULT_ERROR_INVALID_COMMAND_LIST_TYPE, "a copy engine cannot run a kernel");
  if (static_cast<Module&>(*kernel->parent).device->card != list->device->card)
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "the kernel's module was built for another card");
  const Launch launch{kernel.get(), kernel->arguments, kernel->offset, kernel->groupSize, groups};
  Operation operation;
  makeLaunch(*list, operation, kernel, launch);
  append(list, std::move(operation), events);
  list->hasLaunched = true;
  if (list->mutables.empty() || list->mutables.back()->kernel) return;
  MutableLaunch& named = *list->mutables.back();
  named = {named.flags, kernel, launch, list->recorded.size() - 1};
}

Ref<List> findMutable(ze_command_list_handle_t handle) {
  auto list = find<List>(handle);
  if (!list->isMutable) misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "the list is not mutable");
  return list;
}

/// Calls `change` with the descriptor and its launch, if the descriptor is of that type.
template <class Descriptor, class Change>
void mutateBy(List& list, const ze_base_desc_t& link, ze_structure_type_t type,
              ze_mutable_command_exp_flag_t needed, Change change) {
  if (link.stype != type) return;
  const auto& descriptor = reinterpret_cast<const Descriptor&>(link);
  const uint64_t index = descriptor.commandId - 1;
  if (index >= list.mutables.size() || !list.mutables[index]->kernel)
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "the list has no launch with that id");
  MutableLaunch& named = *list.mutables[index];
  if (!(named.flags & needed))
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "the launch's id does not allow this change");
  change(descriptor, named);
  Operation operation = *list.recorded[named.position];
  makeLaunch(list, operation, named.kernel, named.launch);
  list.recorded[named.position] = std::make_shared<const Operation>(std::move(operation));
}

}  // namespace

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

void zeCommandListGetNextCommandIdExp(ze_command_list_handle_t handle,
                                      const ze_mutable_command_id_exp_desc_t* desc, uint64_t* id) {
  const auto list = findMutable(handle);
  if (list->isClosed) misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "the list is closed");
  if (required(desc).flags & ~mutableParts())
    misuse(ZE_RESULT_ERROR_UNSUPPORTED_FEATURE, "the device cannot change all that");
  const auto flags = desc->flags == 0 ? mutableParts() : desc->flags;
  list->mutables.push_back(std::make_shared<MutableLaunch>(MutableLaunch{flags}));
  required(id) = list->mutables.size();
}

void zeCommandListUpdateMutableCommandsExp(ze_command_list_handle_t handle,
                                           const ze_mutable_commands_exp_desc_t* desc) {
  const auto list = findMutable(handle);
  requireUnused(*list);
  // The driver takes an old allocation out of the list's records, so it must still be there.
  for (const auto& operation : list->recorded) requireAlive(*operation);
  list->isClosed = false;
#define MUTATE(name, NAME, FLAG, ...)                            \
  mutateBy<ze_mutable_##name##_exp_desc_t>(                      \
      *list, *link, ZE_STRUCTURE_TYPE_MUTABLE_##NAME##_EXP_DESC, \
      ZE_MUTABLE_COMMAND_EXP_FLAG_##FLAG,                        \
      [](const auto& to, MutableLaunch& named) { __VA_ARGS__; })
  for (const auto* link = static_cast<const ze_base_desc_t*>(required(desc).pNext); link;
       link = static_cast<const ze_base_desc_t*>(link->pNext)) {
    MUTATE(
        kernel_argument, KERNEL_ARGUMENT, KERNEL_ARGUMENTS,
        setArgument(named.kernel, named.launch.arguments, to.argIndex, to.argSize, to.pArgValue));
    MUTATE(group_count, GROUP_COUNT, GROUP_COUNT, named.launch.groups = required(to.pGroupCount));
    MUTATE(group_size, GROUP_SIZE, GROUP_SIZE,
           named.launch.groupSize = {to.groupSizeX, to.groupSizeY, to.groupSizeZ});
    MUTATE(global_offset, GLOBAL_OFFSET, GLOBAL_OFFSET,
           named.launch.offset = {to.offsetX, to.offsetY, to.offsetZ});
  }
#undef MUTATE
}

}  // namespace ze_driver
