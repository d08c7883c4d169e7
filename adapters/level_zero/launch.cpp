// From a kernel, its arguments and a range to the driver's launch.
#include "level_zero/backend.hpp"

namespace urchin {
namespace {

Size3 maxGroupSizes(const Device& device) {
  const ze_device_compute_properties_t& compute = device.facts().compute;
  return {compute.maxGroupSizeX, compute.maxGroupSizeY, compute.maxGroupSizeZ};
}

Size3 maxGroupCounts(const Device& device) {
  const ze_device_compute_properties_t& compute = device.facts().compute;
  return {compute.maxGroupCountX, compute.maxGroupCountY, compute.maxGroupCountZ};
}

Status checkGroup(const ze::DeviceKernel& deviceKernel, const Device& device, const Size3& group) {
  const Size3 sides = maxGroupSizes(device);
  if (group[0] <= sides[0] && group[1] <= sides[1] && group[2] <= sides[2] &&
      group[0] * group[1] * group[2] <= deviceKernel.largestGroup(device)) [[likely]]
    return {};
  return fail(UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE, "the work-group is too large");
}

Result<ze_group_count_t> countGroups(const Device& device, const Size3& global,
                                     const Size3& group) {
  const Size3 most = maxGroupCounts(device);
  std::array<uint32_t, 3> counts{};
  for (size_t i = 0; i < counts.size(); ++i) {
    const size_t count = global[i] / group[i];
    if (count > most[i]) [[unlikely]] {
      return fail(UR_RESULT_ERROR_INVALID_VALUE,
                  "dimension {} has {} work-groups, and {} allows {}", i, count, device.name(),
                  most[i]);
    }
    counts[i] = static_cast<uint32_t>(count);
  }
  return ze_group_count_t{counts[0], counts[1], counts[2]};
}

[[gnu::noinline]] Status launchCooperatively(CommandEncoder& encoder,
                                             const ze::DeviceKernel& deviceKernel) {
  const ze_group_count_t& counts = deviceKernel.counts();
  uint32_t most = 0;
  UR_TRY(ZE_CALL(zeKernelSuggestMaxCooperativeGroupCount, deviceKernel.native(), &most));
  if (uint64_t{counts.groupCountX} * counts.groupCountY > most / counts.groupCountZ)
    return fail(UR_RESULT_ERROR_OUT_OF_RESOURCES, "at most {} such work-groups can run together",
                most);
  return encoder.append(
      ZE_APPEND(zeCommandListAppendLaunchCooperativeKernel, deviceKernel.native(), &counts));
}

}  // namespace

Result<Size3> Kernel::groupFor(ze::DeviceKernel& deviceKernel, const Device& device,
                               const NdRange& range) const {
  if (range.hasGroup()) return range.group;
  if (requiredGroup()[0] != 0) return requiredGroup();
  // The driver's suggestion takes only 32-bit sizes, and may not divide the range.
  if (!range.empty() && std::ranges::max(range.global) <= UINT32_MAX) {
    UR_TRY_ASSIGN(const Size3 group, deviceKernel.suggestGroup(range.global));
    const auto divides = [&](size_t i) { return group[i] != 0 && range.global[i] % group[i] == 0; };
    if (divides(0) && divides(1) && divides(2)) return group;
  }
  return chooseGroup(range.global, {deviceKernel.largestGroup(device), maxGroupSizes(device),
                                    maxGroupCounts(device)});
}

Result<Size3> Kernel::suggestGroup(Queue& queue, const NdRange& range) {
  UR_TRY_ASSIGN(ze::DeviceKernel * deviceKernel, deviceKernelOn(queue.device()));
  const std::lock_guard guard(lock());
  return groupFor(*deviceKernel, queue.device(), range);
}

[[gnu::always_inline]] inline Status Kernel::passArguments(ze::DeviceKernel& deviceKernel,
                                                           CommandEncoder& encoder,
                                                           size_t& localBytes) {
  // The driver looks up a pointer's allocation when the argument is set. If the address has been
  // reused since, the same pointer must be set again.
  const uint64_t memoryVersion = program().context().memoryVersion();
  for (const auto& [argument, bytes, isSet, host] : lockedArguments()) {
    if (!isSet) [[unlikely]] {
      // The application may have set an imported kernel's argument through the driver.
      if (imported_) continue;
      return fail(UR_RESULT_ERROR_INVALID_KERNEL_ARGS, "an argument has no value");
    }
    const void* handle = argument.data;
    uint64_t validFor = memoryVersion;
    switch (argument.kind) {
      case Argument::Kind::Value:
        UR_TRY(mayBeAddress(argument)
                   ? deviceKernel.setPossiblePointer(argument.index, bytes.data(), memoryVersion)
                   : deviceKernel.setArgument(argument.index, bytes.size(), bytes.data()));
        continue;
      case Argument::Kind::Local:
        localBytes += std::min<size_t>(argument.size, UINT32_MAX);
        UR_TRY(deviceKernel.setArgument(argument.index, argument.size, nullptr));
        continue;
      case Argument::Kind::Pointer: break;
      case Argument::Kind::Sampler: {
        UR_TRY_ASSIGN(handle, objectOf<Sampler>(argument.data)->nativeOn(encoder.queue().device()));
        validFor = 0;
        break;
      }
      case Argument::Kind::Mem: {
        if (!handle) break;
        UR_TRY_ASSIGN(const Storage storage,
                      encoder.storageFor(*objectOf<Mem>(argument.data), !argument.readOnly));
        handle = pointerTo(storage.image ? storage.image->handle() : storage.address);
        if (storage.image) validFor = 0;
      }
    }
    if (Status set = deviceKernel.setHandle(argument.index, handle, validFor); !set.ok())
        [[unlikely]]
      return std::move(set).because("that was argument {}", argument.index);
  }
  return {};
}

[[gnu::noinline]] Status Kernel::passRange(ze::DeviceKernel& deviceKernel, const Device& device,
                                           const NdRange& range) const {
  UR_TRY_ASSIGN(const Size3 group, groupFor(deviceKernel, device, range));
  UR_TRY(checkGroup(deviceKernel, device, group));
  UR_TRY_ASSIGN(const ze_group_count_t counts, countGroups(device, range.global, group));
  return deviceKernel.setRange(range, group, counts);
}

bool Kernel::takesImagesOrSamplers() const {
  return std::ranges::any_of(lockedArguments(), [](const KeptArgument& kept) {
    const auto& [index, kind, data, size, readOnly] = kept.argument;
    return kind == Argument::Kind::Sampler ||
           (kind == Argument::Kind::Mem && data && objectOf<Mem>(data)->image());
  });
}

Result<ze::DeviceKernel*> Kernel::prepareLaunch(CommandEncoder& encoder, const Launch& launch) {
  const Device& device = encoder.queue().device();
  if (launch.options.hasClusters()) [[unlikely]]
    return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE, "Level Zero has no clusters of work-groups");
  if (&device != latestDevice_) [[unlikely]] {
    UR_TRY_ASSIGN(latestDeviceKernel_, deviceKernelOn(device));
    latestDevice_ = &device;
  }
  ze::DeviceKernel* deviceKernel = latestDeviceKernel_;
  // Work-group scratch memory arrives as a local argument, so `passArguments` counts it.
  size_t localBytes = deviceKernel->properties().localMemSize;
  UR_TRY(passArguments(*deviceKernel, encoder, localBytes));
  if (localBytes > device.facts().compute.maxSharedLocalMemory) [[unlikely]]
    return fail(UR_RESULT_ERROR_OUT_OF_RESOURCES,
                "with its arguments, a work-group needs {} bytes of local memory", localBytes);
  if (!deviceKernel->hasRange(launch.range)) UR_TRY(passRange(*deviceKernel, device, launch.range));
  UR_TRY(deviceKernel->configure(indirectAccess_, cacheConfig_));
  return deviceKernel;
}

Status Kernel::launchIn(CommandEncoder& encoder, const Launch& launch) {
  UR_TRY_ASSIGN(const ze::DeviceKernel* deviceKernel, prepareLaunch(encoder, launch));
  const ze_group_count_t& counts = deviceKernel->counts();
  if (launch.options.cooperative) [[unlikely]] {
    UR_TRY(launchCooperatively(encoder, *deviceKernel));
  } else {
    UR_TRY(encoder.appendFast(
        ZE_APPEND(zeCommandListAppendLaunchKernel, deviceKernel->native(), &counts)));
  }
  if (mayPrint()) [[unlikely]]
    encoder.notePrinting();
  return {};
}

Status Kernel::countCooperativeGroups(Device& device, uint32_t dimensions, const size_t* group,
                                      size_t localBytes, uint32_t& count) {
  UR_TRY_ASSIGN(const NdRange range, NdRange::of(dimensions, nullptr, group, group));
  if (range.empty())
    return fail(UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE, "the work-group is empty");
  UR_TRY_ASSIGN(ze::DeviceKernel * deviceKernel, deviceKernelOn(device));
  count = 0;
  // If the group exceeds a limit, the answer is zero groups and not an error.
  if (!checkGroup(*deviceKernel, device, range.group).ok() ||
      localBytes > device.facts().compute.maxSharedLocalMemory)
    return {};
  const std::lock_guard guard(lock());
  UR_TRY(deviceKernel->setGroup(range.group));
  return ZE_CALL(zeKernelSuggestMaxCooperativeGroupCount, deviceKernel->native(), &count);
}

}  // namespace urchin
