#include "layers/bounds.hpp"

#include <algorithm>
#include <optional>

#include "base/extent.hpp"
#include "base/queries.hpp"
#include "layers/slots.hpp"

namespace urchin::layers {
namespace {

template <auto Query, class Slot, class... Objects>
std::optional<typename Answer<Query>::Type> ask(Slot slot, Objects... objects) {
  typename Answer<Query>::Type value{};
  if (!slot || slot(objects..., Query, sizeof value, &value, nullptr) != UR_RESULT_SUCCESS)
    return std::nullopt;
  return value;
}

}  // namespace

Status checkRange(const char* name, ur_mem_handle_t buffer, size_t offset, size_t size) {
  const auto limit = ask<UR_MEM_INFO_SIZE>(slots::urMemGetInfo(tableOf(buffer)), buffer);
  if (!limit || fitsIn(*limit, offset, size)) return {};
  return fail(UR_RESULT_ERROR_INVALID_SIZE, "{} bytes at offset {} exceed the {} bytes of {}", size,
              offset, *limit, name);
}

Status checkRange(const char* name, ur_mem_handle_t buffer, ur_rect_offset_t origin,
                  ur_rect_region_t region, size_t rowPitch, size_t slicePitch) {
  return checkRange(name, buffer, 0, endOfRegion(origin, region, rowPitch, slicePitch))
      .because("the region is {}, with pitches {} and {}", describeRegion(origin, region), rowPitch,
               slicePitch);
}

Status checkRange(const char* name, ur_mem_handle_t image, ur_rect_offset_t origin,
                  ur_rect_region_t region) {
  const auto slot = slots::urMemImageGetInfo(tableOf(image));
  const auto width = ask<UR_IMAGE_INFO_WIDTH>(slot, image);
  if (!width) return {};
  size_t height = ask<UR_IMAGE_INFO_HEIGHT>(slot, image).value_or(SIZE_MAX);
  size_t depth = ask<UR_IMAGE_INFO_DEPTH>(slot, image).value_or(SIZE_MAX);
  // In an image array, the layers take the place of the first unused dimension, whose size the
  // adapter reports as 0.
  const size_t layers = ask<UR_IMAGE_INFO_ARRAY_SIZE>(slot, image).value_or(0);
  size_t& layered = height == 0 ? height : depth;
  layered = std::max(layered, layers);
  height = std::max<size_t>(height, 1);
  depth = std::max<size_t>(depth, 1);
  if (fitsIn(*width, origin.x, region.width) && fitsIn(height, origin.y, region.height) &&
      fitsIn(depth, origin.z, region.depth))
    return {};
  return fail(UR_RESULT_ERROR_INVALID_SIZE,
              "the region of {} exceeds the {} x {} x {} pixels of {}",
              describeRegion(origin, region), *width, height, depth, name);
}

Status checkRange(const char* name, ur_queue_handle_t queue, const void* pointer, size_t offset,
                  size_t size) {
  const ur_dditable_t& table = tableOf(queue);
  const auto context = ask<UR_QUEUE_INFO_CONTEXT>(slots::urQueueGetInfo(table), queue);
  const auto slot = slots::urUSMGetMemAllocInfo(table);
  // Ordinary host memory has no known size, so it is not checked.
  if (!pointer || !context ||
      ask<UR_USM_ALLOC_INFO_TYPE>(slot, *context, pointer).value_or(UR_USM_TYPE_UNKNOWN) ==
          UR_USM_TYPE_UNKNOWN)
    return {};
  const auto base = ask<UR_USM_ALLOC_INFO_BASE_PTR>(slot, *context, pointer);
  const auto limit = ask<UR_USM_ALLOC_INFO_SIZE>(slot, *context, pointer);
  if (!base || !*base || !limit) return {};
  offset += static_cast<const char*>(pointer) - static_cast<const char*>(*base);
  if (fitsIn(*limit, offset, size)) return {};
  return fail(UR_RESULT_ERROR_INVALID_SIZE,
              "{} bytes at {}, which is at offset {}, exceed the {}-byte allocation", size, name,
              offset, *limit);
}

Status checkRows(const char* name, ur_queue_handle_t queue, const void* pointer, size_t pitch,
                 size_t width, size_t height) {
  return checkRange(name, queue, pointer, 0, endOfRegion({}, {width, height, 1}, pitch, 0))
      .because("there are {} rows of {} bytes, with pitch {}", height, width, pitch);
}

}  // namespace urchin::layers
