// Transfers between a buffer or an image and device USM that is made of coarse-grained SVM. OpenCL
// expects host memory at the other end of such a transfer, and coarse-grained SVM is host memory
// only while it is mapped. A mapping would keep other commands from the range, so the data goes
// through a temporary block of ordinary memory.
#include "base/on_exit.hpp"
#include "core/commands/command_sequence.hpp"
#include "opencl/backend.hpp"

namespace urchin {
namespace {

/// Allocates a block of host memory, runs the commands that `addSteps` adds for it, and frees the
/// block once they have ended.
template <class AddSteps>
Status throughHost(Queue& queue, size_t bytes, Submission& submission, AddSteps addSteps) {
  const std::shared_ptr<std::byte[]> staging(new std::byte[bytes]);
  QueueSet& queues = queue.context().queues();
  OnExit keepAfterFailure([&] { queues.keepUntilDone(staging); });
  CommandSequence steps(queue, submission);
  UR_TRY(addSteps(steps, staging.get()));
  const auto end = std::make_shared<Fence>();
  end->add(steps.latest().mark());
  end->keep(staging);
  UR_TRY(queue.flush());
  queues.addReleasedQueueFence(end);
  keepAfterFailure.cancel();
  return steps.finish();
}

/// Stages a `RectCopy` or an `ImageCopy`. `rows` is the copy's end in SVM, with both pitches set,
/// and the width of `region` is in bytes.
template <class Command>
Status stageRegion(Queue& queue, Command copy, const Pitched& rows, ur_rect_region_t region,
                   Submission& submission) {
  const bool toSvm = !copy.to.base.buffer;
  const size_t slice = region.width * region.height;
  const Address first =
      rows.base + rows.origin.z * rows.slicePitch + rows.origin.y * rows.rowPitch + rows.origin.x;
  return throughHost(queue, slice * region.depth, submission,
                     [&](CommandSequence& steps, std::byte* packed) {
                       (toSvm ? copy.to : copy.from) = Pitched{packed};
                       if (toSvm) UR_TRY(steps.add(copy));
                       for (size_t z = 0; z < region.depth; ++z) {
                         RowCopy part{(first + z * rows.slicePitch).pointer(),
                                      rows.rowPitch,
                                      packed + z * slice,
                                      region.width,
                                      region.width,
                                      region.height};
                         if (!toSvm)
                           part = {packed + z * slice, region.width, part.to,
                                   rows.rowPitch,      part.width,   part.height};
                         UR_TRY(steps.add(part));
                       }
                       return toSvm ? Status() : steps.add(copy);
                     });
}

}  // namespace

bool Queue::needsStaging(const Address& to, const Address& from) {
  if (!usesSvm_ || !to.buffer == !from.buffer) return false;
  return context().usm().find((to.buffer ? from : to).pointer()).type == UR_USM_TYPE_DEVICE;
}

Status Queue::stage(const Copy& copy, Submission& submission) {
  return throughHost(*this, copy.bytes, submission,
                     [&](CommandSequence& steps, std::byte* staging) {
                       UR_TRY(steps.add(Copy{staging, copy.from, copy.bytes}));
                       return steps.add(Copy{copy.to, staging, copy.bytes});
                     });
}

Status Queue::stage(const RectCopy& copy, Submission& submission) {
  const Pitched& rows = copy.to.base.buffer ? copy.from : copy.to;
  return stageRegion(*this, copy, rows, copy.region, submission);
}

Status Queue::stage(const ImageCopy& copy, Submission& submission) {
  const bool toImage = copy.to.base.buffer;
  const ImageShape& shape = *(toImage ? copy.to : copy.from).base.buffer->image();
  Pitched rows = toImage ? copy.from : copy.to;
  ur_rect_region_t region = copy.region;
  region.width *= shape.pixelSize();
  rows.origin = {};
  if (rows.rowPitch == 0) rows.rowPitch = region.width;
  // The layers of a one-dimensional array are rows of the region, but a slice apart.
  if (shape.desc.type == UR_MEM_TYPE_IMAGE1D_ARRAY && rows.slicePitch != 0)
    rows.rowPitch = rows.slicePitch;
  if (rows.slicePitch == 0) rows.slicePitch = rows.rowPitch * region.height;
  return stageRegion(*this, copy, rows, region, submission);
}

}  // namespace urchin
