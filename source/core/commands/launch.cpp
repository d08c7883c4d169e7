#include "core/commands/launch.hpp"

#include "base/text.hpp"

namespace urchin {

std::string formatSize(const Size3& size, uint32_t dimensions) {
  std::string text = std::to_string(size[0]);
  for (uint32_t i = 1; i < dimensions; ++i) text += format(" x {}", size[i]);
  return text;
}

Status withLaunchCode(Status status) {
  if (status.code() != UR_RESULT_ERROR_INVALID_VALUE) return status;
  return std::move(status).withCode(UR_RESULT_ERROR_ADAPTER_SPECIFIC);
}

Status refuseGroup(const Kernel& kernel, const NdRange& range) {
  if (kernel.requiredGroup()[0] != 0 && range.group != kernel.requiredGroup()) {
    return fail(UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE,
                "the work-group is {}, and kernel {} requires {}", formatSize(range.group),
                quoteSymbol(kernel.name()), formatSize(kernel.requiredGroup()));
  }
  return fail(UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE,
              "the work-group of {} does not divide the range of {} for kernel {}",
              formatSize(range.group, range.dimensions), formatSize(range.global, range.dimensions),
              quoteSymbol(kernel.name()));
}

Status explain(Status failure, const Launch& launch, Device& device) {
  const auto& [kernel, range, options] = launch;
  std::string text = format("kernel {} was launched over {}", quoteSymbol(kernel->name()),
                            formatSize(range.global, range.dimensions));
  if (range.hasGroup()) text += " in work-groups of " + formatSize(range.group, range.dimensions);
  switch (failure.code()) {
    case UR_RESULT_ERROR_INVALID_WORK_ITEM_SIZE:
    case UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE:
      return std::move(failure).because(
          "{}; on {} its work-groups hold at most {} items, within {}", text, device.name(),
          kernel->largestGroup(device),
          formatSize(device.get<UR_DEVICE_INFO_MAX_WORK_ITEM_SIZES>(), range.dimensions));
    case UR_RESULT_ERROR_INVALID_KERNEL_ARGS:
      return std::move(failure).because("{} before all its arguments were set", text);
    case UR_RESULT_ERROR_OUT_OF_RESOURCES: {
      constexpr auto kName = UR_KERNEL_GROUP_INFO_LOCAL_MEM_SIZE;
      size_t local = 0;
      (void)kernel->queryGroup(device, kName, {kName, sizeof local, &local, nullptr});
      return std::move(failure).because("{} with {} bytes of local memory; {} has {}", text, local,
                                        device.name(), device.get<UR_DEVICE_INFO_LOCAL_MEM_SIZE>());
    }
    default: return std::move(failure).because("{}", text);
  }
}

Result<NdRange> NdRange::of(uint32_t dimensions, const size_t* offset, const size_t* global,
                            const size_t* local) {
  NdRange range;
  if (range.read(dimensions, offset, global, local)) return range;
  if (dimensions < 1 || dimensions > 3) {
    return fail(UR_RESULT_ERROR_INVALID_WORK_DIMENSION, "there are {} dimensions, not 1 to 3",
                dimensions);
  }
  for (uint32_t i = 0; offset && i < dimensions; ++i) {
    // Not INVALID_VALUE, for the reason that `withLaunchCode` gives.
    if (global[i] > SIZE_MAX - offset[i])
      return fail(UR_RESULT_ERROR_ADAPTER_SPECIFIC,
                  "in dimension {}, {} items from offset {} overflow size_t", i, global[i],
                  offset[i]);
  }
  if (const auto [x, y, z] = range.global; x > SIZE_MAX / y / z) {
    return fail(UR_RESULT_ERROR_ADAPTER_SPECIFIC, "the range of {} has more than {} work-items",
                formatSize(range.global, dimensions), SIZE_MAX);
  }
  return fail(UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE, "the work-group of {} is empty",
              formatSize(range.group, dimensions));
}

Status checkRecordedLaunch(Launch launch, Device& device) {
  NdRange& range = launch.range;
  if (!range.hasGroup()) range.group = launch.kernel->requiredGroup();
  if (range.empty() || !range.hasGroup()) return {};
  if (!isValidGroup(*launch.kernel, range)) return refuseGroup(*launch.kernel, range);
  const size_t largest = launch.kernel->largestGroup(device);
  const auto [x, y, z] = range.group;
  if (largest == 0 || (x <= largest && y <= largest / x && z <= largest / x / y)) return {};
  return explain(fail(UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE, "the work-group is too large"),
                 launch, device);
}

Size3 chooseGroup(const Kernel& kernel, Device& device, const NdRange& range) {
  if (kernel.requiredGroup()[0] != 0) return kernel.requiredGroup();
  return chooseGroup(range.global, {kernel.largestGroup(device),
                                    device.get<UR_DEVICE_INFO_MAX_WORK_ITEM_SIZES>()});
}

Size3 chooseGroup(const Size3& global, const GroupLimits& limits) {
  // First give each dimension the smallest side that keeps its number of groups within the limit.
  // Then grow each side as far as the limits allow.
  Size3 group{1, 1, 1};
  const auto roomIn = [&](size_t i) {
    const size_t others = group[(i + 1) % 3] * group[(i + 2) % 3];
    return std::max<size_t>(1, std::min({limits.items / others, limits.sides[i], global[i]}));
  };
  for (size_t i = 0; i < group.size(); ++i) {
    size_t side = 1;
    while (side <= roomIn(i) && (global[i] % side != 0 || global[i] / side > limits.counts[i]))
      ++side;
    if (side <= roomIn(i)) group[i] = side;
  }
  for (size_t i = 0; i < group.size(); ++i) {
    size_t side = std::max(group[i], roomIn(i));
    while (global[i] % side != 0) --side;
    group[i] = side;
  }
  return group;
}

}  // namespace urchin
