// A queue's copies, fills and hints.
#include <numeric>

#include "core/streams/submit.hpp"

namespace urchin {
namespace {

Result<uintptr_t> useAddress(const Address& address, CommandEncoder& encoder, bool writes) {
  if (!address.buffer) return uintptr_t{address.offset};
  UR_TRY_ASSIGN(const Storage storage, address.buffer->migrateFor(encoder, writes));
  return storage.address + address.offset;
}

}  // namespace

[[gnu::noinline]] Status StreamQueue::copy(const Copy& copy, Submission& submission) {
  if (copy.to.buffer || copy.from.buffer) return copyWithBuffers(copy, submission);
  return submitWithFastPath(submission, [&copy](CommandEncoder& encoder) {
    return encoder.copy(copy.to.offset, copy.from.offset, copy.bytes);
  });
}

[[gnu::noinline]] Status StreamQueue::copyWithBuffers(const Copy& copy, Submission& submission) {
  return submit(submission, [&](CommandEncoder& encoder) {
    UR_TRY_ASSIGN(const uintptr_t from, useAddress(copy.from, encoder, false));
    UR_TRY_ASSIGN(const uintptr_t to, useAddress(copy.to, encoder, true));
    UR_TRY(checkNoOverlap(copy, to, from));
    return encoder.copy(to, from, copy.bytes);
  });
}

Status StreamQueue::copyRect(const RectCopy& copy, Submission& submission) {
  return submit(submission, [&](CommandEncoder& encoder) {
    UR_TRY_ASSIGN(const uintptr_t from, useAddress(copy.from.base, encoder, false));
    UR_TRY_ASSIGN(const uintptr_t to, useAddress(copy.to.base, encoder, true));
    return encoder.copyRegion(CopyEndpoint::at(to, copy.to), CopyEndpoint::at(from, copy.from),
                              copy.region);
  });
}

Status StreamQueue::copyImage(const ImageCopy& copy, Submission& submission) {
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
  return submit(submission, [&](CommandEncoder& encoder) {
    const auto endOf = [&](const Pitched& end, bool writes) -> Result<CopyEndpoint> {
      Mem* image = end.base.buffer;
      if (!image) return CopyEndpoint::onHostForImage(shape, end, region);
      UR_TRY_ASSIGN(const Storage storage, image->migrateFor(encoder, writes));
      return CopyEndpoint::inImage(*image->image(), *storage.image, end.origin);
    };
    UR_TRY_ASSIGN(const CopyEndpoint from, endOf(copy.from, false));
    UR_TRY_ASSIGN(const CopyEndpoint to, endOf(copy.to, true));
    return encoder.copyRegion(to, from, region);
  });
}

Status StreamQueue::fill(const Fill& fill, Submission& submission) {
  return submit(submission, [&](CommandEncoder& encoder) {
    UR_TRY_ASSIGN(const uintptr_t to, useAddress(fill.to, encoder, true));
    return encoder.fill(to, fill.pattern, fill.bytes);
  });
}

Status StreamQueue::copyRows(const RowCopy& rows, Submission& submission) {
  return submit(submission, [&](CommandEncoder& encoder) {
    const auto target = [&](size_t row) {
      return CopyEndpoint{addressOf(rows.target(row)), rows.toPitch};
    };
    if (rows.period == SIZE_MAX) {
      return encoder.copyRegion(target(0), {addressOf(rows.from), rows.fromPitch},
                                {rows.width, rows.height, 1});
    }
    // The source rows repeat, so write one period of rows and then keep doubling what is written.
    size_t written = std::min(rows.height, rows.period / std::gcd(rows.period, rows.fromPitch));
    for (size_t row = 0; row < written; ++row) {
      UR_TRY(encoder.copy(target(row).address, addressOf(rows.source(row)), rows.width));
    }
    for (; written < rows.height; written *= 2) {
      UR_TRY(encoder.copyRegion(target(written), target(0),
                                {rows.width, std::min(written, rows.height - written), 1}));
    }
    return Status();
  });
}

Result<bool> StreamQueue::checkHintRange(const char* function, const void* memory, size_t bytes) {
  Usm& usm = context().usm();
  UR_TRY(usm.checkRange(memory, bytes));
  if (bytes == 0) return false;
  if (usm.find(memory).type == UR_USM_TYPE_SHARED) return true;
  UR_LOG(adapterLog, Warning, "{} was ignored: {} moves only shared USM, and this memory is not",
         function, adapterIdentity.title);
  return false;
}

Status StreamQueue::map(Mem& buffer, ur_map_flags_t flags, size_t offset, size_t size,
                        void*& mapped, Submission& submission) {
  Mem& whole = buffer.whole();
  return whole.mapping().map(self(), whole, flags, buffer.layout().origin + offset, size, mapped,
                             submission);
}

Status StreamQueue::unmap(Mem& mem, void* mapped, Submission& submission) {
  return mem.whole().mapping().unmap(self(), mem.whole(), mapped, submission);
}

}  // namespace urchin
