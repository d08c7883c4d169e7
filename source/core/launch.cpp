#include "base/text.hpp"
#include "core/backend.hpp"

namespace urchin {

std::string shown(const Size3& size, uint32_t dimensions) {
  std::string text = std::to_string(size[0]);
  for (uint32_t i = 1; i < dimensions; ++i) text += format(" x {}", size[i]);
  return text;
}

namespace {

/// Some drivers run what the API says must be refused.
Status checkGroup(const Kernel& kernel, const NdRange& range) {
  if (kernel.requiredGroup()[0] != 0 && range.group != kernel.requiredGroup()) [[unlikely]] {
    return fail(UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE,
                "the work-group is {}, and kernel {} requires {}", shown(range.group),
                quote(kernel.name()), shown(kernel.requiredGroup()));
  }
  for (uint32_t i = 0; i < range.dimensions; ++i) {
    if (range.global[i] % range.group[i] != 0 && !kernel.program().allowsUnevenGroups())
        [[unlikely]] {
      return fail(UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE,
                  "the work-group of {} does not divide the range of {} for kernel {}",
                  shown(range.group, range.dimensions), shown(range.global, range.dimensions),
                  quote(kernel.name()));
    }
  }
  return {};
}

[[gnu::noinline]] Status explain(Status failure, const Launch& launch, Device& device) {
  const auto& [kernel, range, options] = launch;
  std::string text = format("kernel {} was launched over {}", quote(kernel->name()),
                            shown(range.global, range.dimensions));
  if (range.hasGroup()) text += " in work-groups of " + shown(range.group, range.dimensions);
  switch (failure.code()) {
    case UR_RESULT_ERROR_INVALID_WORK_ITEM_SIZE:
    case UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE:
      return std::move(failure).because(
          "{}; on {} its work-groups hold at most {} items, within {}", text, device.name(),
          kernel->largestGroup(device),
          shown(device.get<UR_DEVICE_INFO_MAX_WORK_ITEM_SIZES>(), range.dimensions));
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

}  // namespace

Result<NdRange> NdRange::of(uint32_t dimensions, const size_t* offset, const size_t* global,
                            const size_t* local) {
  if (dimensions < 1 || dimensions > 3) [[unlikely]] {
    return fail(UR_RESULT_ERROR_INVALID_WORK_DIMENSION, "there are {} dimensions, not 1 to 3",
                dimensions);
  }
  NdRange range{dimensions};
  if (local) range.group = {1, 1, 1};
  for (uint32_t i = 0; i < dimensions; ++i) {
    range.global[i] = global[i];
    if (offset) range.offset[i] = offset[i];
    if (local) range.group[i] = local[i];
  }
  if (local && !range.empty() && std::count(range.group.begin(), range.group.end(), 0))
      [[unlikely]] {
    return fail(UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE, "the work-group of {} is empty",
                shown(range.group, dimensions));
  }
  return range;
}

Status enqueue(Queue& queue, Launch& launch, Submission& submission) {
  NdRange& range = launch.range;
  if (range.empty()) return queue.marker(submission);
  if (!range.hasGroup()) range.group = launch.kernel->requiredGroup();
  if (range.hasGroup()) UR_TRY(checkGroup(*launch.kernel, range));
  std::unique_lock lock(launch.kernel->lock());
  Status status = queue.launch(launch, submission);
  if (status.ok()) [[likely]] {
    launch.kernel->mentionPointers(queue.progress());
    return {};
  }
  lock.unlock();
  return explain(std::move(status), launch, queue.device());
}

Status checkAhead(Launch launch, Device& device) {
  NdRange& range = launch.range;
  if (!range.hasGroup()) range.group = launch.kernel->requiredGroup();
  if (range.empty() || !range.hasGroup()) return {};
  UR_TRY(checkGroup(*launch.kernel, range));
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
  // First the least that each dimension needs to stay within its count of groups.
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
    const size_t least = std::max(group[i], (side + 1) / 2);
    group[i] = side;
    if (i != 0) continue;
    for (side -= side % limits.multiple; side >= least; side -= limits.multiple) {
      if (global[i] % side != 0) continue;
      group[i] = side;
      break;
    }
  }
  return group;
}

}  // namespace urchin
