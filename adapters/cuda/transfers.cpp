// A queue's copies and fills.
#include <numeric>

#include "cuda/pieces.hpp"
#include "cuda/submit.hpp"

namespace urchin {
namespace {

Result<CUdeviceptr> reach(const Address& address, Device& device, CUstream stream, bool writes) {
  if (!address.buffer) return CUdeviceptr{address.offset};
  UR_TRY_ASSIGN(const cu::Storage storage, address.buffer->use(device, stream, writes));
  return storage.address + address.offset;
}

/// Without peer access, a plain copy cannot reach another GPU's pools or virtual memory.
Status copyAsPeers(Status refusal, Usm& usm, CUdeviceptr to, CUdeviceptr from, size_t bytes,
                   CUstream stream) {
  Device* target = usm.find(cu::pointerTo(to)).device;
  Device* source = usm.find(cu::pointerTo(from)).device;
  if (!target || !source) return refusal;
  UR_TRY_ASSIGN(CUcontext toContext, target->primary());
  UR_TRY_ASSIGN(CUcontext fromContext, source->primary());
  return CU_CALL(cuMemcpyPeerAsync, to, toContext, from, fromContext, bytes, stream);
}

}  // namespace

Status Queue::copy(const Copy& copy, Submission& submission) {
  return submit(submission, [&](CUstream stream) {
    UR_TRY_ASSIGN(const CUdeviceptr from, reach(copy.from, device(), stream, false));
    UR_TRY_ASSIGN(const CUdeviceptr to, reach(copy.to, device(), stream, true));
    if (copy.to.buffer && copy.from.buffer && to < from + copy.bytes && from < to + copy.bytes)
      return fail(UR_RESULT_ERROR_OVERLAPPING_REGIONS, "the two ranges overlap");
    Status status = CU_CALL(cuMemcpyAsync, to, from, copy.bytes, stream);
    if (cu::resultOf(status) != CUDA_ERROR_INVALID_VALUE) [[likely]]
      return status;
    return copyAsPeers(std::move(status), context().usm(), to, from, copy.bytes, stream);
  });
}

Status Queue::copyRect(const RectCopy& copy, Submission& submission) {
  return submit(submission, [&](CUstream stream) {
    UR_TRY_ASSIGN(const CUdeviceptr from, reach(copy.from.base, device(), stream, false));
    UR_TRY_ASSIGN(const CUdeviceptr to, reach(copy.to.base, device(), stream, true));
    return cu::copyOn(stream, cu::End::at(to, copy.to), cu::End::at(from, copy.from), copy.region,
                      device());
  });
}

Status Queue::copyImage(const ImageCopy& copy, Submission& submission) {
  const ImageShape& shape = *(copy.from.base.buffer ? copy.from : copy.to).base.buffer->image();
  if (copy.from.base.buffer && copy.to.base.buffer) {
    const ur_image_format_t other = copy.to.base.buffer->image()->format;
    if (other.channelOrder != shape.format.channelOrder ||
        other.channelType != shape.format.channelType)
      return fail(UR_RESULT_ERROR_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                  "the two images differ in format");
  }
  const ur_rect_region_t region{copy.region.width * shape.pixelSize(), copy.region.height,
                                copy.region.depth};
  return submit(submission, [&](CUstream stream) {
    const auto endOf = [&](const Pitched& end, bool writes) -> Result<cu::End> {
      Mem* image = end.base.buffer;
      if (!image) return cu::hostEnd(shape, end, region);
      UR_TRY_ASSIGN(const cu::Storage storage, image->use(device(), stream, writes));
      return cu::arrayEnd(*image->image(), storage.array, end.origin);
    };
    UR_TRY_ASSIGN(const cu::End from, endOf(copy.from, false));
    UR_TRY_ASSIGN(const cu::End to, endOf(copy.to, true));
    return cu::copyOn(stream, to, from, region, device());
  });
}

bool Queue::canFill(const Fill& fill) {
  // Each column is a pass over the memory, so beyond this, copies are faster.
  constexpr size_t kMostColumns = 32;
  // A buffer's storage is aligned for any word.
  const size_t origin = fill.to.buffer ? fill.to.buffer->layout().origin : 0;
  return cu::Columns(origin + fill.to.offset, fill.pattern, fill.bytes).count() <= kMostColumns;
}

Status Queue::fill(const Fill& fill, Submission& submission) {
  return submit(submission, [&](CUstream stream) {
    UR_TRY_ASSIGN(const CUdeviceptr to, reach(fill.to, device(), stream, true));
    return cu::Columns(to, fill.pattern, fill.bytes).fillOn(stream);
  });
}

Status Queue::copyRows(const RowCopy& rows, Submission& submission) {
  return submit(submission, [&](CUstream stream) {
    const auto target = [&](size_t row) {
      return cu::End{cu::addressOf(rows.target(row)), rows.toPitch};
    };
    if (rows.period == SIZE_MAX) {
      return cu::copyOn(stream, target(0), {cu::addressOf(rows.from), rows.fromPitch},
                        {rows.width, rows.height, 1}, device());
    }
    // The rows come round again, so the first round is written and then doubled.
    size_t written = std::min(rows.height, rows.period / std::gcd(rows.period, rows.fromPitch));
    for (size_t row = 0; row < written; ++row) {
      UR_TRY(CU_CALL(cuMemcpyAsync, target(row).address, cu::addressOf(rows.source(row)),
                     rows.width, stream));
    }
    for (; written < rows.height; written *= 2) {
      UR_TRY(cu::copyOn(stream, target(written), target(0),
                        {rows.width, std::min(written, rows.height - written), 1}, device()));
    }
    return Status();
  });
}

Status Queue::map(Mem& buffer, ur_map_flags_t flags, size_t offset, size_t size, void*& mapped,
                  Submission& submission) {
  Mem& whole = buffer.whole();
  return whole.mapping().map(*this, whole, flags, buffer.layout().origin + offset, size, mapped,
                             submission);
}

Status Queue::unmap(Mem& mem, void* mapped, Submission& submission) {
  return mem.whole().mapping().unmap(*this, mem.whole(), mapped, submission);
}

}  // namespace urchin
