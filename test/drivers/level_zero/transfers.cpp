// Commands that copy, fill or write memory, and hints about it.
#include <bit>

#include "memory.hpp"

namespace ze_driver {
namespace {

/// One side of a region copy.
struct Box {
  Box(const void* base, const ze_copy_region_t& region, size_t rowPitch, size_t slicePitch)
      : rowPitch(rowPitch),
        slicePitch(region.depth == 0 ? 0 : slicePitch),
        origin(static_cast<char*>(const_cast<void*>(base))) {
    required(origin);
    if ((region.height > 1 && rowPitch < region.width) ||
        (region.depth > 1 && slicePitch < rowPitch * (region.height - 1) + region.width))
      misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "a pitch is smaller than the region");
    origin = row(region.originY, region.originZ) + region.originX;
  }

  char* row(size_t y, size_t z) const { return origin + y * rowPitch + z * slicePitch; }

  size_t rowPitch, slicePitch;
  char* origin;
};

void fillBytes(char* target, size_t size, const std::string& pattern) {
  size_t filled = std::min(size, pattern.size());
  std::copy_n(pattern.data(), filled, target);
  for (; filled < size; filled *= 2)
    std::memcpy(target + filled, target, std::min(filled, size - filled));
}

void appendHint(ze_command_list_handle_t handle, const void* address, size_t size) {
  const auto list = find<List>(handle);
  Operation operation;
  if (!useBytes(*list, operation, address, size, Access::Read))
    refuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "%p is not the driver's memory", address);
  // A hint has no event, so nothing could tell the caller when to free the memory.
  append(list, {.isBookkeeping = true}, {});
}

}  // namespace

void zeCommandListAppendMemoryCopy(ze_command_list_handle_t handle, void* to, const void* from,
                                   size_t size, ze_event_handle_t signal, uint32_t waitCount,
                                   ze_event_handle_t* waits) {
  const auto list = find<List>(handle);
  Operation operation{[=] { std::memmove(to, from, size); }};
  useBytes(*list, operation, to, size, Access::Write);
  useBytes(*list, operation, from, size, Access::Read);
  append(list, std::move(operation), {signal, waitCount, waits});
}

void zeCommandListAppendMemoryCopyRegion(ze_command_list_handle_t handle, void* toBase,
                                         const ze_copy_region_t* toRegion, uint32_t toPitch,
                                         uint32_t toSlicePitch, const void* fromBase,
                                         const ze_copy_region_t* fromRegion, uint32_t fromPitch,
                                         uint32_t fromSlicePitch, ze_event_handle_t signal,
                                         uint32_t waitCount, ze_event_handle_t* waits) {
  const auto list = find<List>(handle);
  const Box to(toBase, required(toRegion), toPitch, toSlicePitch);
  const Box from(fromBase, required(fromRegion), fromPitch, fromSlicePitch);
  const size_t width = toRegion->width, height = toRegion->height;
  if (width != fromRegion->width || height != fromRegion->height ||
      toRegion->depth != fromRegion->depth || width == 0 || height == 0)
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "the regions are empty or differ in size");
  const size_t depth = std::max(toRegion->depth, 1U);
  Operation operation{[=] {
    for (size_t z = 0; z < depth; ++z) {
      for (size_t y = 0; y < height; ++y) std::memmove(to.row(y, z), from.row(y, z), width);
    }
  }};
  const auto use = [&](const void* base, const Box& box, Access access) {
    const char* end = box.row(height - 1, depth - 1) + width;
    // An origin beyond the allocation must not pass for the process's own memory.
    const auto region = regions().containing(base);
    const char* start =
        region && region->access.empty() ? static_cast<const char*>(base) : box.origin;
    useBytes(*list, operation, start, end - start, access);
  };
  use(toBase, to, Access::Write);
  use(fromBase, from, Access::Read);
  append(list, std::move(operation), {signal, waitCount, waits});
}

void zeCommandListAppendMemoryFill(ze_command_list_handle_t handle, void* target,
                                   const void* pattern, size_t patternSize, size_t size,
                                   ze_event_handle_t signal, uint32_t waitCount,
                                   ze_event_handle_t* waits) {
  const auto list = find<List>(handle);
  if (!std::has_single_bit(patternSize) || patternSize > list->group().maxFillPattern) {
    misuse(ZE_RESULT_ERROR_INVALID_SIZE, "a pattern of %zu bytes is not a power of two up to %zu",
           patternSize, list->group().maxFillPattern);
  }
  const std::string bytes(&required(static_cast<const char*>(pattern)), patternSize);
  Operation operation{[=] { fillBytes(static_cast<char*>(target), size, bytes); }};
  if (!useBytes(*list, operation, target, size, Access::Write) && !isImported(target))
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "%p is not the driver's memory", target);
  append(list, std::move(operation), {signal, waitCount, waits});
}

void zeCommandListAppendWriteGlobalTimestamp(ze_command_list_handle_t handle, uint64_t* target,
                                             ze_event_handle_t signal, uint32_t waitCount,
                                             ze_event_handle_t* waits) {
  const auto list = find<List>(handle);
  Operation operation{[=] {
    const std::lock_guard lock(driver().mutex);
    *target = globalTimestamp(deviceTicks());
  }};
  operation.followsEarlier = true;
  useBytes(*list, operation, target, sizeof *target, Access::Write);
  append(list, std::move(operation), {signal, waitCount, waits});
}

void zeCommandListAppendMemoryPrefetch(ze_command_list_handle_t list, const void* address,
                                       size_t size) {
  appendHint(list, address, size);
}

void zeCommandListAppendMemAdvise(ze_command_list_handle_t list, ze_device_handle_t device,
                                  const void* address, size_t size, ze_memory_advice_t) {
  deviceOf(device);
  appendHint(list, address, size);
}

}  // namespace ze_driver
