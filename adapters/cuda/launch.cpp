// From a kernel, its arguments and a range to the driver's launch.
#include <bit>

#include "cuda/backend.hpp"
#include "cuda/group_choice.hpp"

namespace urchin {
namespace {

/// Above 48 KiB, a function must ask first. It asks for all, so that no thread lowers another's.
Status allowLocalMemory(const Device& device, const cu::Entry& entry, size_t bytes) {
  const Device::Limits& limits = device.limits();
  if (bytes > limits.localBytes || entry.staticLocalBytes > limits.localBytes - bytes)
      [[unlikely]] {
    // For this code alone, the SYCL runtime shows the message.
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

/// Unlike the range, the sizes come in SYCL's order.
std::array<uint32_t, 3> clusterOf(const Launch& launch) {
  auto sides = launch.options.cluster;
  std::reverse(sides.begin(), sides.begin() + launch.range.dimensions);
  return sides;
}

/// What each group of a cluster gets of the range, so that a group chosen for it leaves whole
/// clusters.
Size3 shareOfRange(const Launch& launch) {
  Size3 share = launch.range.global;
  if (launch.options.cluster == LaunchOptions().cluster) [[likely]]
    return share;
  const auto sides = clusterOf(launch);
  for (size_t i = 0; i < share.size(); ++i) {
    if (sides[i] != 0 && share[i] % sides[i] == 0) share[i] /= sides[i];
  }
  return share;
}

Result<CUlaunchAttribute> clusterAttribute(const Device& device, const cu::Shot& shot,
                                           const Launch& launch) {
  if (!device.limits().clusters) {
    return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE,
                "clusters need compute capability 9.0, which {} lacks", device.name());
  }
  const auto sides = clusterOf(launch);
  for (size_t i = 0; i < sides.size(); ++i) {
    if (sides[i] != 0 && shot.grid[i] % sides[i] == 0) continue;
    return fail(
        UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE, "clusters of {} do not divide the {} work-groups",
        shown({sides[0], sides[1], sides[2]}), shown({shot.grid[0], shot.grid[1], shot.grid[2]}));
  }
  constexpr uint64_t kPortableSize = 8;
  if (uint64_t{sides[0]} * sides[1] * sides[2] > kPortableSize &&
      !shot.entry->allowsLargeClusters) {
    UR_TRY(CU_CALL(cuFuncSetAttribute, shot.entry->native,
                   CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 1));
    shot.entry->allowsLargeClusters = true;
  }
  CUlaunchAttribute attribute{CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION};
  attribute.value.clusterDim = {sides[0], sides[1], sides[2]};
  return attribute;
}

Status fireWithOptions(const Device& device, const cu::Shot& shot, const Launch& launch,
                       CUstream stream) {
  std::array<CUlaunchAttribute, 2> attributes{};
  const auto& [entry, grid, block, localBytes, parameters, usesMems] = shot;
  CUlaunchConfig config{grid[0],  grid[1],    grid[2], block[0],          block[1],
                        block[2], localBytes, stream,  attributes.data(), 0};
  if (launch.options.cooperative) {
    if (!device.limits().cooperative)
      return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE, "{} has no cooperative launches",
                  device.name());
    CUlaunchAttribute& attribute = attributes[config.numAttrs++];
    attribute.id = CU_LAUNCH_ATTRIBUTE_COOPERATIVE;
    attribute.value.cooperative = 1;
  }
  if (launch.options.cluster != LaunchOptions().cluster) {
    UR_TRY_ASSIGN(attributes[config.numAttrs++], clusterAttribute(device, shot, launch));
  }
  return CU_CALL(cuLaunchKernelEx, &config, entry->native, parameters, nullptr);
}

}  // namespace

bool Kernel::requiresThreeSides() const {
  return requiredGroup()[0] != 0 && (traits_.groupDimensions == 3 || requiredGroup()[2] > 1);
}

Status Kernel::explainRefusal(Status failure) const {
  const CUresult result = cu::resultOf(failure);
  const bool isAboutShape = result == CUDA_ERROR_INVALID_VALUE ||
                            result == CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES ||
                            failure.code() == UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE;
  if (!isAboutShape || !requiresThreeSides()) return failure;
  const auto [x, y, z] = requiredGroup();
  // For any other code, the SYCL runtime makes up a reason of its own.
  return fail(UR_RESULT_ERROR_ADAPTER_SPECIFIC,
              "the compiler has built the kernel for another work-group than its "
              "reqd_work_group_size({}, {}, {}): DPC++ 2025.3 miscompiles one of three dimensions "
              "for CUDA, so use one or two dimensions, or leave the attribute out",
              z, y, x);
}

Size3 Kernel::chooseFor(const Device& device, const cu::Function& function, const cu::Entry& entry,
                        const Size3& global) const {
  const Device::Limits& limits = device.limits();
  GroupLimits room{mostThreads(entry), limits.block, limits.grid};
  for (size_t i = 0; traits_.largestGroup[0] != 0 && i < room.sides.size(); ++i)
    room.sides[i] = std::min(room.sides[i], traits_.largestGroup[i]);
  return cu::spreadRange(global, room, {limits.processors, limits.warp, function.bestThreads});
}

Result<Size3> Kernel::suggestGroup(Queue& queue, const NdRange& range) const {
  if (requiredGroup()[0] != 0) return requiredGroup();
  UR_TRY_ASSIGN(const cu::Function* function, functionOn(queue.device()));
  return chooseFor(queue.device(), *function, function->plain, range.global);
}

Status Kernel::checkShape(const Device& device, const cu::Entry& entry, const Size3& global,
                          const Size3& group) const {
  const Device::Limits& limits = device.limits();
  for (size_t i = 0; i < group.size(); ++i) {
    if (group[i] > limits.block[i]) [[unlikely]]
      return fail(UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE, "the work-group is too large");
    if (traits_.largestGroup[i] != 0 && group[i] > traits_.largestGroup[i]) [[unlikely]] {
      return fail(UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE, "the kernel's max_work_group_size is {}",
                  shown(traits_.largestGroup));
    }
    if (global[i] > limits.grid[i] * group[i]) [[unlikely]] {
      return fail(UR_RESULT_ERROR_INVALID_VALUE,
                  "dimension {} has {} work-groups of {}, and CUDA allows {} there; SYCL's last "
                  "dimension may have the most",
                  i, global[i] / group[i], group[i], limits.grid[i]);
    }
  }
  const size_t threads = group[0] * group[1] * group[2];
  if (threads <= mostThreads(entry)) [[likely]]
    return {};
  if (threads <= limits.threads && threads * entry.registers > limits.registers) {
    return fail(
        UR_RESULT_ERROR_OUT_OF_RESOURCES,
        "{} work-items of {} registers exceed the {} of a work-group; make it at most {} items",
        threads, entry.registers, limits.registers, entry.threads);
  }
  Status tooLarge = fail(UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE, "the work-group is too large");
  return threads <= limits.threads ? explainRefusal(std::move(tooLarge)) : std::move(tooLarge);
}

Status Kernel::gatherArguments(Device& device, size_t& localBytes, cu::Shot& shot) {
  const std::span<const KeptArgument> arguments = lockedArguments();
  // The last place is the twin's.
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
        // The kernel gets an offset into the launch's shared memory. The element's size divides
        // the argument's, so this alignment is enough for it.
        constexpr size_t kWidestElement = 128, kBeyondAnyDevice = size_t{1} << 40;
        const size_t alignment = std::bit_ceil(std::min(argument.size, kWidestElement));
        value = (std::min(localBytes, kBeyondAnyDevice) + alignment - 1) & ~(alignment - 1);
        localBytes = value + std::min(argument.size, kBeyondAnyDevice);
        break;
      }
      case Argument::Kind::Mem: {
        value = 0;
        if (!argument.data) break;
        UR_TRY_ASSIGN(const Storage storage, objectOf<Mem>(argument.data)->placeOn(device));
        value = storage.image ? storage.image->handle() : storage.address;
        shot.usesMems = true;
      }
    }
  }
  parameters_.back() = offset_.data();
  shot.parameters = parameters_.data();
  return {};
}

Status Kernel::aim(Device& device, const Launch& launch, cu::Shot& shot) {
  const NdRange& range = launch.range;
  UR_TRY_ASSIGN(const cu::Function* function, functionOn(device));
  shot.entry = &function->plain;
  if (function->withOffset.native && range.offset != Size3{}) [[unlikely]] {
    if (std::ranges::max(range.offset) > UINT32_MAX) {
      return fail(UR_RESULT_ERROR_INVALID_VALUE,
                  "the offset is {}, and a CUDA kernel takes 32 bits of each",
                  shown(range.offset, range.dimensions));
    }
    std::ranges::copy(range.offset, offset_.begin());
    shot.entry = &function->withOffset;
  }

  const Size3* group = range.hasGroup()          ? &range.group
                       : requiredGroup()[0] != 0 ? &requiredGroup()
                                                 : nullptr;
  if (!group) {
    const Size3 share = shareOfRange(launch);
    const auto fits = [&](const Choice& each) {
      return each.entry == shot.entry && each.global == share;
    };
    const auto* known = std::ranges::find_if(choices_, fits);
    if (known == choices_.end()) [[unlikely]] {
      std::shift_right(choices_.begin(), choices_.end(), 1);
      choices_[0] = {shot.entry, share, chooseFor(device, *function, *shot.entry, share)};
      known = choices_.data();
    }
    group = &known->group;
  }
  UR_TRY(checkShape(device, *shot.entry, range.global, *group));
  for (size_t i = 0; i < group->size(); ++i) {
    shot.block[i] = static_cast<unsigned>((*group)[i]);
    shot.grid[i] = static_cast<unsigned>(range.global[i] / (*group)[i]);
  }

  size_t localBytes = launch.options.scratchBytes;
  UR_TRY(gatherArguments(device, localBytes, shot));
  UR_TRY(allowLocalMemory(device, *shot.entry, localBytes));
  shot.localBytes = static_cast<unsigned>(localBytes);
  return {};
}

Status Kernel::fire(Device& device, const cu::Shot& shot, const Launch& launch,
                    CUstream stream) const {
  const auto& [entry, grid, block, localBytes, parameters, usesMems] = shot;
  Status status = launch.options.cooperative || launch.options.cluster != LaunchOptions().cluster
                      ? fireWithOptions(device, shot, launch, stream)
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
  return explainRefusal(std::move(status));
}

Status Kernel::countCooperativeGroups(Device& device, uint32_t dimensions, const size_t* group,
                                      size_t localBytes, uint32_t& count) const {
  UR_TRY_ASSIGN(const NdRange range, NdRange::of(dimensions, nullptr, group, group));
  if (range.empty())
    return fail(UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE, "the work-group is empty");
  UR_TRY_ASSIGN(const cu::Function* function, functionOn(device));
  const cu::Entry& entry = function->plain;
  CU_ENTER(device);
  count = 0;
  // A launch that is past a limit runs no group.
  if (!checkShape(device, entry, range.group, range.group).ok()) return {};
  if (Status status = allowLocalMemory(device, entry, localBytes); !status.ok())
    return cu::resultOf(status) == CUDA_SUCCESS ? Status() : std::move(status);
  int perProcessor = 0;
  UR_TRY(CU_CALL(cuOccupancyMaxActiveBlocksPerMultiprocessor, &perProcessor, entry.native,
                 static_cast<int>(range.group[0] * range.group[1] * range.group[2]), localBytes));
  count = static_cast<uint32_t>(perProcessor * device.limits().processors);
  return {};
}

}  // namespace urchin
