// Turns a kernel, its arguments and a range into the driver's launch call.
#include <bit>

#include "cuda/backend.hpp"
#include "cuda/group_choice.hpp"

namespace urchin {
namespace {

/// Checks a launch's local memory against the limit. A function must opt in to use more than 48
/// KiB. We opt in to the hardware's maximum, so that no thread lowers a limit that another needs.
Status checkAndEnableLocalMemory(const Device& device, const cu::EntryPoint& entry, size_t bytes) {
  const Device::Limits& limits = device.limits();
  if (bytes > limits.localBytes || entry.staticLocalBytes > limits.localBytes - bytes)
      [[unlikely]] {
    // libsycl shows the adapter's message only for ADAPTER_SPECIFIC.
    return fail(
        UR_RESULT_ERROR_ADAPTER_SPECIFIC,
        "a work-group needs {} bytes of local memory besides the kernel's own {}, and {} {}", bytes,
        entry.staticLocalBytes,
        limits.localBytes < limits.hardwareLocalBytes ? "UR_CUDA_MAX_LOCAL_MEM_SIZE allows"
                                                      : device.name() + " has",
        limits.localBytes);
  }
  if (bytes + entry.staticLocalBytes <= limits.defaultLocalBytes || entry.allowsAllLocalMemory)
    return {};
  UR_TRY(CU_CALL(cuFuncSetAttribute, entry.native, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                 static_cast<int>(limits.hardwareLocalBytes - entry.staticLocalBytes)));
  entry.allowsAllLocalMemory = true;
  return {};
}

/// Returns the cluster size in the range's order. UR passes it in SYCL's order, which is the
/// reverse.
std::array<uint32_t, 3> clusterSizeOf(const Launch& launch) {
  auto sides = launch.options.cluster;
  std::reverse(sides.begin(), sides.begin() + launch.range.dimensions);
  return sides;
}

/// Returns the global range divided by the cluster size. A work-group that divides the result gives
/// a whole number of clusters.
Size3 rangePerClusterMember(const Launch& launch) {
  Size3 share = launch.range.global;
  if (launch.options.cluster == LaunchOptions().cluster) [[likely]]
    return share;
  const auto sides = clusterSizeOf(launch);
  for (size_t i = 0; i < share.size(); ++i) {
    if (sides[i] != 0 && share[i] % sides[i] == 0) share[i] /= sides[i];
  }
  return share;
}

Result<CUlaunchAttribute> prepareClusterAttribute(const Device& device,
                                                  const cu::LaunchConfig& config,
                                                  const Launch& launch) {
  if (!device.limits().hasClusters) {
    return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE,
                "clusters need compute capability 9.0, which {} lacks", device.name());
  }
  const auto sides = clusterSizeOf(launch);
  for (size_t i = 0; i < sides.size(); ++i) {
    if (sides[i] != 0 && config.grid[i] % sides[i] == 0) continue;
    return fail(UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE,
                "clusters of {} do not divide the {} work-groups",
                formatSize({sides[0], sides[1], sides[2]}),
                formatSize({config.grid[0], config.grid[1], config.grid[2]}));
  }
  constexpr uint64_t kPortableSize = 8;
  if (uint64_t{sides[0]} * sides[1] * sides[2] > kPortableSize &&
      !config.entry->allowsLargeClusters) {
    UR_TRY(CU_CALL(cuFuncSetAttribute, config.entry->native,
                   CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 1));
    config.entry->allowsLargeClusters = true;
  }
  CUlaunchAttribute attribute{CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION};
  attribute.value.clusterDim = {sides[0], sides[1], sides[2]};
  return attribute;
}

Status launchWithOptions(const Device& device, const cu::LaunchConfig& config, const Launch& launch,
                         CUstream stream) {
  std::array<CUlaunchAttribute, 2> attributes{};
  const auto& [entry, grid, block, localBytes, parameters, usesMemObjects] = config;
  CUlaunchConfig native{grid[0],  grid[1],    grid[2], block[0],          block[1],
                        block[2], localBytes, stream,  attributes.data(), 0};
  if (launch.options.cooperative) {
    if (!device.limits().hasCooperativeLaunch)
      return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE, "{} has no cooperative launches",
                  device.name());
    CUlaunchAttribute& attribute = attributes[native.numAttrs++];
    attribute.id = CU_LAUNCH_ATTRIBUTE_COOPERATIVE;
    attribute.value.cooperative = 1;
  }
  if (launch.options.cluster != LaunchOptions().cluster) {
    UR_TRY_ASSIGN(attributes[native.numAttrs++], prepareClusterAttribute(device, config, launch));
  }
  return CU_CALL(cuLaunchKernelEx, &native, entry->native, parameters, nullptr);
}

}  // namespace

bool Kernel::requires3dGroup() const {
  return requiredGroup()[0] != 0 && (traits_.groupDimensions == 3 || requiredGroup()[2] > 1);
}

Status Kernel::explainLaunchFailure(Status failure) const {
  const CUresult result = cu::resultOf(failure);
  const bool isAboutShape = result == CUDA_ERROR_INVALID_VALUE ||
                            result == CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES ||
                            failure.code() == UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE;
  if (!isAboutShape || !requires3dGroup()) return failure;
  const auto [x, y, z] = requiredGroup();
  // For any other code than ADAPTER_SPECIFIC, libsycl replaces the message with a reason of its
  // own.
  return fail(UR_RESULT_ERROR_ADAPTER_SPECIFIC,
              "the compiler has built the kernel for another work-group than its "
              "reqd_work_group_size({}, {}, {}): DPC++ 2025.3 miscompiles one of three dimensions "
              "for CUDA, so use one or two dimensions, or leave the attribute out",
              z, y, x);
}

Size3 Kernel::chooseGroupFor(const Device& device, const cu::Function& function,
                             const cu::EntryPoint& entry, const Size3& global) const {
  const Device::Limits& limits = device.limits();
  GroupLimits groupLimits{maxGroupSize(entry), limits.maxBlockSize, limits.maxGridSize};
  for (size_t i = 0; traits_.largestGroup[0] != 0 && i < groupLimits.sides.size(); ++i)
    groupLimits.sides[i] = std::min(groupLimits.sides[i], traits_.largestGroup[i]);
  return cu::chooseGroupForOccupancy(
      global, groupLimits, {limits.multiprocessors, limits.warpSize, function.bestBlockSize});
}

Result<Size3> Kernel::suggestGroup(Queue& queue, const NdRange& range) const {
  if (requiredGroup()[0] != 0) return requiredGroup();
  UR_TRY_ASSIGN(const cu::Function* function, functionOn(queue.device()));
  return chooseGroupFor(queue.device(), *function, function->withoutOffset, range.global);
}

Status Kernel::checkLaunchLimits(const Device& device, const cu::EntryPoint& entry,
                                 const Size3& global, const Size3& group) const {
  const Device::Limits& limits = device.limits();
  for (size_t i = 0; i < group.size(); ++i) {
    if (group[i] > limits.maxBlockSize[i]) [[unlikely]]
      return fail(UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE, "the work-group is too large");
    if (traits_.largestGroup[i] != 0 && group[i] > traits_.largestGroup[i]) [[unlikely]] {
      return fail(UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE, "the kernel's max_work_group_size is {}",
                  formatSize(traits_.largestGroup));
    }
    if (global[i] > limits.maxGridSize[i] * group[i]) [[unlikely]] {
      return fail(UR_RESULT_ERROR_INVALID_VALUE,
                  "dimension {} has {} work-groups of {}, and CUDA allows {} there; SYCL's last "
                  "dimension may have the most",
                  i, global[i] / group[i], group[i], limits.maxGridSize[i]);
    }
  }
  const size_t threads = group[0] * group[1] * group[2];
  if (threads <= maxGroupSize(entry)) [[likely]]
    return {};
  if (threads <= limits.maxThreadsPerBlock &&
      threads * entry.registers > limits.maxRegistersPerBlock) {
    return fail(
        UR_RESULT_ERROR_OUT_OF_RESOURCES,
        "{} work-items of {} registers exceed the {} of a work-group; make it at most {} items",
        threads, entry.registers, limits.maxRegistersPerBlock, entry.maxThreadsPerBlock);
  }
  Status tooLarge = fail(UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE, "the work-group is too large");
  return threads <= limits.maxThreadsPerBlock ? explainLaunchFailure(std::move(tooLarge))
                                              : std::move(tooLarge);
}

Status Kernel::gatherArguments(Device& device, size_t& localBytes, cu::LaunchConfig& config) {
  const std::span<const KeptArgument> arguments = lockedArguments();
  // The extra slot is for the global offset, which only the `withOffset` entry point reads.
  parameters_.resize(arguments.size() + 1);
  values_.resize(arguments.size());
  for (size_t i = 0; i < arguments.size(); ++i) {
    const auto& [argument, bytes, isSet, host] = arguments[i];
    if (!isSet) [[unlikely]]
      return fail(UR_RESULT_ERROR_INVALID_KERNEL_ARGS, "argument {} has no value", i);
    uint64_t& value = values_[i];
    parameters_[i] = &value;
    switch (argument.kind) {
      case Argument::Kind::Value: parameters_[i] = const_cast<char*>(bytes.data()); break;
      case Argument::Kind::Pointer: value = addressOf(argument.data); break;
      case Argument::Kind::Sampler: value = objectOf<Sampler>(argument.data)->bits(); break;
      case Argument::Kind::Local: {
        // The kernel gets an offset into the launch's dynamic shared memory. The element's size is
        // unknown, but divides the argument's size, so this alignment is enough. Sizes saturate far
        // above any device's limit, so that the sum cannot overflow.
        constexpr size_t kWidestElement = 128, kSaturationLimit = size_t{1} << 40;
        const size_t alignment = std::bit_ceil(std::min(argument.size, kWidestElement));
        value = (std::min(localBytes, kSaturationLimit) + alignment - 1) & ~(alignment - 1);
        localBytes = value + std::min(argument.size, kSaturationLimit);
        break;
      }
      case Argument::Kind::Mem: {
        value = 0;
        if (!argument.data) break;
        UR_TRY_ASSIGN(const Storage storage, objectOf<Mem>(argument.data)->storageOn(device));
        value = storage.image ? storage.image->handle() : storage.address;
        config.usesMemObjects = true;
      }
    }
  }
  parameters_.back() = offset_.data();
  config.parameters = parameters_.data();
  return {};
}

Status Kernel::prepareLaunch(Device& device, const Launch& launch, cu::LaunchConfig& config) {
  const NdRange& range = launch.range;
  UR_TRY_ASSIGN(const cu::Function* function, functionOn(device));
  config.entry = &function->withoutOffset;
  if (function->withOffset.native && range.offset != Size3{}) [[unlikely]] {
    if (std::ranges::max(range.offset) > UINT32_MAX) {
      return fail(UR_RESULT_ERROR_INVALID_VALUE,
                  "the offset is {}, and a CUDA kernel takes 32 bits of each",
                  formatSize(range.offset, range.dimensions));
    }
    std::ranges::copy(range.offset, offset_.begin());
    config.entry = &function->withOffset;
  }

  const Size3* group = range.hasGroup()          ? &range.group
                       : requiredGroup()[0] != 0 ? &requiredGroup()
                                                 : nullptr;
  if (!group) {
    const Size3 share = rangePerClusterMember(launch);
    const auto fits = [&](const CachedGroup& each) {
      return each.entry == config.entry && each.global == share;
    };
    const auto* known = std::ranges::find_if(cachedGroups_, fits);
    if (known == cachedGroups_.end()) [[unlikely]] {
      std::shift_right(cachedGroups_.begin(), cachedGroups_.end(), 1);
      cachedGroups_[0] = {config.entry, share,
                          chooseGroupFor(device, *function, *config.entry, share)};
      known = cachedGroups_.data();
    }
    group = &known->group;
  }
  UR_TRY(checkLaunchLimits(device, *config.entry, range.global, *group));
  for (size_t i = 0; i < group->size(); ++i) {
    config.block[i] = static_cast<unsigned>((*group)[i]);
    config.grid[i] = static_cast<unsigned>(range.global[i] / (*group)[i]);
  }

  size_t localBytes = launch.options.scratchBytes;
  UR_TRY(gatherArguments(device, localBytes, config));
  UR_TRY(checkAndEnableLocalMemory(device, *config.entry, localBytes));
  config.localBytes = static_cast<unsigned>(localBytes);
  return {};
}

Status Kernel::launch(Device& device, const cu::LaunchConfig& config, const Launch& launch,
                      CUstream stream) const {
  const auto& [entry, grid, block, localBytes, parameters, usesMemObjects] = config;
  Status status = launch.options.cooperative || launch.options.cluster != LaunchOptions().cluster
                      ? launchWithOptions(device, config, launch, stream)
                      : CU_CALL(cuLaunchKernel, entry->native, grid[0], grid[1], grid[2], block[0],
                                block[1], block[2], localBytes, stream, parameters, nullptr);
  if (status.ok()) [[likely]]
    return status;
  if (cu::resultOf(status) == CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE) {
    const Size3 group{block[0], block[1], block[2]};
    uint32_t most = 0;
    (void)countCooperativeGroups(device, 3, group.data(), localBytes, most);
    return std::move(status).because("at most {} such work-groups can run together", most);
  }
  return explainLaunchFailure(std::move(status));
}

Status Kernel::countCooperativeGroups(Device& device, uint32_t dimensions, const size_t* group,
                                      size_t localBytes, uint32_t& count) const {
  UR_TRY_ASSIGN(const NdRange range, NdRange::of(dimensions, nullptr, group, group));
  if (range.empty())
    return fail(UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE, "the work-group is empty");
  UR_TRY_ASSIGN(const cu::Function* function, functionOn(device));
  const cu::EntryPoint& entry = function->withoutOffset;
  CU_ENTER(device);
  count = 0;
  // A launch that exceeds a limit can run no work-group, so the count stays 0.
  if (!checkLaunchLimits(device, entry, range.group, range.group).ok()) return {};
  if (Status status = checkAndEnableLocalMemory(device, entry, localBytes); !status.ok())
    return cu::resultOf(status) == CUDA_SUCCESS ? Status() : std::move(status);
  int perProcessor = 0;
  UR_TRY(CU_CALL(cuOccupancyMaxActiveBlocksPerMultiprocessor, &perProcessor, entry.native,
                 static_cast<int>(range.group[0] * range.group[1] * range.group[2]), localBytes));
  count = static_cast<uint32_t>(perProcessor * device.limits().multiprocessors);
  return {};
}

}  // namespace urchin
