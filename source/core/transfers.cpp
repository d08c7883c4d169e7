// Copies and fills.
#include <memory>

#include "core/backend.hpp"
#include "core/steps.hpp"

namespace urchin {
namespace {

Status checkRange(const Address& address, size_t bytes) {
  return address.buffer ? address.buffer->checkRange(address.offset, bytes) : Status();
}

/// Fills in the pitches, and checks that the rows lie inside a buffer.
Status complete(Pitched& end, const ur_rect_region_t& region) {
  if (end.rowPitch == 0) end.rowPitch = region.width;
  bool overflows =
      end.slicePitch == 0 && __builtin_mul_overflow(end.rowPitch, region.height, &end.slicePitch);
  if (!end.base.buffer) return {};
  size_t extent = 0;
  const auto add = [&](size_t count, size_t pitch) {
    overflows |= __builtin_mul_overflow(count, pitch, &count) ||
                 __builtin_add_overflow(extent, count, &extent);
  };
  add(end.origin.z, end.slicePitch);
  add(region.depth - 1, end.slicePitch);
  add(end.origin.y, end.rowPitch);
  add(region.height - 1, end.rowPitch);
  add(end.origin.x, 1);
  add(region.width, 1);
  return checkRange(end.base, overflows ? SIZE_MAX : extent)
      .because("the region is {} x {} x {} at ({}, {}, {}), with pitches {} and {}", region.width,
               region.height, region.depth, end.origin.x, end.origin.y, end.origin.z, end.rowPitch,
               end.slicePitch);
}

/// Writes a block of the pattern, then doubles what is written until the range is full.
Status fillByCopies(Queue& queue, const Fill& fill, Submission& submission) {
  constexpr size_t kBlockSize = 64 * size_t{1024};
  auto block = std::make_unique<std::string>();
  while (block->size() < std::min(fill.bytes, kBlockSize)) *block += fill.pattern;
  size_t written = block->size();

  Steps steps(queue, submission);
  UR_TRY(steps.add(Copy{fill.to, block->data(), written}));
  steps.latest().keepUntilDone(std::move(block));
  while (written < fill.bytes) {
    const size_t bytes = std::min(written, fill.bytes - written);
    UR_TRY(steps.add(Copy{fill.to + written, fill.to, bytes}));
    written += bytes;
  }
  return steps.finish();
}

}  // namespace

Status enqueue(Queue& queue, const Copy& copy, Submission& submission) {
  UR_TRY(checkRange(copy.to, copy.bytes));
  UR_TRY(checkRange(copy.from, copy.bytes));
  const bool inPlace = copy.to.buffer == copy.from.buffer && copy.to.offset == copy.from.offset;
  if (copy.bytes == 0 || inPlace) return queue.marker(submission);
  return queue.copy(copy, submission);
}

Status enqueue(Queue& queue, const Fill& fill, Submission& submission) {
  UR_TRY(checkRange(fill.to, fill.bytes));
  if (fill.bytes == 0) return queue.marker(submission);
  return queue.canFill(fill) ? queue.fill(fill, submission) : fillByCopies(queue, fill, submission);
}

Status enqueue(Queue& queue, RectCopy copy, Submission& submission) {
  UR_TRY(complete(copy.to, copy.region));
  UR_TRY(complete(copy.from, copy.region));
  return queue.copyRect(copy, submission);
}

Status enqueue(Queue& queue, ImageCopy copy, Submission& submission) {
  for (const Pitched* end : {&copy.to, &copy.from}) {
    const Mem* image = end->base.buffer;
    if (!image) continue;
    // A dimension that the image does not use may be given as 0.
    if (image->image() && image->image()->extent().height == 1 && copy.region.height == 0)
      copy.region.height = 1;
    if (image->image() && image->image()->extent().depth == 1 && copy.region.depth == 0)
      copy.region.depth = 1;
    UR_TRY(image->checkRegion(end->origin, copy.region));
  }
  return queue.copyImage(copy, submission);
}

}  // namespace urchin
