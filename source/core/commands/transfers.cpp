// Checks copies, fills and memory hints, and emulates those that a driver lacks.
#include <memory>

#include "base/extent.hpp"
#include "base/on_exit.hpp"
#include "core/backend.hpp"
#include "core/commands/command_sequence.hpp"
#include "core/threading/event_callbacks.hpp"
#include "core/usm/known_ranges.hpp"

namespace urchin {
namespace {

[[gnu::always_inline]] inline Status checkEndpoint(Context& context, const Address& address,
                                                   size_t bytes) {
  if (address.buffer) return address.buffer->checkRange(address.offset, bytes);
  UR_TRY(checkAddressable(bytes));
  return bytes == 0 ? Status() : context.usm().checkOwnRange(address.offset, bytes);
}

/// True only if `check` would pass the copy, and the copy is not empty.
[[gnu::always_inline]] inline bool liesInKnownRanges(Queue& queue, const Copy& copy) {
  if (copy.to.buffer || copy.from.buffer || copy.bytes - 1 >= kLargestRange) return false;
  const KnownRanges& known = KnownRanges::ofThread();
  return known.areOf(queue.now()) && known.contain(copy.to.offset, copy.bytes) &&
         known.contain(copy.from.offset, copy.bytes);
}

Status checkInAllocation(Queue& queue, const Address& address, size_t bytes) {
  if (address.buffer) return {};
  UR_TRY(queue.context().usm().checkRange(address.pointer(), bytes));
  return checkAddressable(bytes);
}

MemoryReach transferBetween(const Address& to, const Address& from = {}) {
  // A buffer's storage may itself be unified memory.
  return {nullptr, to.buffer ? 0 : to.offset, from.buffer ? 0 : from.offset, true,
          to.buffer || from.buffer};
}

std::string describe(const Address& address) {
  return address.buffer ? format("offset {} of a buffer", address.offset)
                        : format("{}", address.pointer());
}

/// Adds a range error, if there is one, to a refused command. Asking the driver about a pointer is
/// too slow to do before every command.
Status explainRange(Status failure, Queue& queue, std::initializer_list<Address> ends,
                    size_t bytes) {
  for (const Address& end : ends) {
    if (const Status range = checkInAllocation(queue, end, bytes); !range.ok())
      return std::move(failure).withCode(range.code()).because("{}", range.failure().message);
  }
  return failure;
}

[[gnu::cold, gnu::noinline]] Status explainCopy(Status failure, Queue& queue, const Copy& copy) {
  return explainRange(std::move(failure).because("{} bytes were to go from {} to {}", copy.bytes,
                                                 describe(copy.from), describe(copy.to)),
                      queue, {copy.to, copy.from}, copy.bytes);
}

Status explainRegions(Status status, const Pitched& to, const Pitched& from,
                      const ur_rect_region_t& region) {
  if (status.ok()) return status;
  return std::move(status).because(
      "{} with pitches {} and {} was to go to {} with pitches {} and {}",
      describeRegion(from.origin, region), from.rowPitch, from.slicePitch,
      describeRegion(to.origin, region), to.rowPitch, to.slicePitch);
}

Status checkEndAndFillPitches(Context& context, Pitched& end, const ur_rect_region_t& region) {
  if (Status range = checkEndpoint(context, end.base,
                                   endOfRegion(end.origin, region, end.rowPitch, end.slicePitch));
      !range.ok()) {
    return std::move(range).because("the region is {}, with pitches {} and {}",
                                    describeRegion(end.origin, region), end.rowPitch,
                                    end.slicePitch);
  }
  if (end.rowPitch == 0) end.rowPitch = region.width;
  if (end.slicePitch == 0) end.slicePitch = end.rowPitch * region.height;
  return {};
}

std::unique_ptr<std::string> repeated(std::string_view pattern, size_t atLeast) {
  auto block = std::make_unique<std::string>();
  block->reserve(atLeast + pattern.size());
  while (block->size() < atLeast) *block += pattern;
  return block;
}

/// Temporary host memory that a queue's commands read. If `freeAfter` has not arranged to free it,
/// the destructor waits for the queue, or leaks the memory where it cannot wait.
class Staging {
 public:
  Staging(Queue& queue, std::unique_ptr<std::string> bytes)
      : queue_(queue), bytes_(std::move(bytes)) {}
  Staging(const Staging&) = delete;
  ~Staging() {
    if (bytes_ && (insideDriverCallback() || !queue_.drainQuietly())) [[maybe_unused]]
      const auto* leaked = bytes_.release();
  }

  const std::string* get() const { return bytes_.get(); }
  /// `last` is the last command that reads it, or null if the queue refused them all.
  void freeAfter(Event* last) {
    if (!last || !bytes_) return bytes_.reset();
    struct Keeper final : Notice {
      bool isAwaited() const override { return false; }
      std::unique_ptr<std::string> bytes;
    };
    auto keeper = std::make_unique<Keeper>();
    keeper->bytes = std::move(bytes_);
    const OnExit takeBack([&] {
      if (keeper) bytes_ = std::move(keeper->bytes);
    });
    if (last->notifyAt(UR_EXECUTION_INFO_COMPLETE, keeper.get()).ok()) [[maybe_unused]]
      const Notice* ownedByDriver = keeper.release();
  }

 private:
  Queue& queue_;
  std::unique_ptr<std::string> bytes_;
};

/// Writes a block of the pattern, then doubles what is written until the range is full.
Status fillByCopies(Queue& queue, const Fill& fill, Submission& submission) {
  constexpr size_t kBlockSize = 64 * size_t{1024};
  UR_TRY(checkInAllocation(queue, fill.to, fill.bytes));
  UR_LOG(adapterLog, Perf,
         "the driver cannot fill with a {}-byte pattern at this address, so copies do it",
         fill.pattern.size());
  Staging block(queue, repeated(fill.pattern, std::min(fill.bytes, kBlockSize)));
  size_t written = block.get()->size();

  CommandSequence sequence(queue, submission);
  Status first = sequence.add(Copy{fill.to, block.get()->data(), written});
  block.freeAfter(first.ok() ? &sequence.latest() : nullptr);
  UR_TRY(std::move(first));
  while (written < fill.bytes) {
    const size_t bytes = std::min(written, fill.bytes - written);
    UR_TRY(sequence.add(Copy{fill.to + written, fill.to, bytes}));
    written += bytes;
  }
  return sequence.finish();
}

/// `source` is host memory that the rows come from, or null.
Status copyRows(Queue& queue, const RowCopy& rows, std::unique_ptr<std::string> source,
                Submission& submission) {
  Staging staging(queue, std::move(source));
  Status status;
  Ref<Event> end;
  Submission whole{submission.command, submission.waits, submission.wantsEvent || staging.get(),
                   submission.blocking};
  if (queue.canCopyRows()) {
    whole.reach = transferBetween(rows.to, rows.from);
    status = queue.copyRows(rows, whole);
    end = whole.event;
  } else {
    UR_LOG(adapterLog, Perf, "the driver has no 2D copy of USM, so each row is a command");
    CommandSequence sequence(queue, whole);
    for (size_t row = 0; status.ok() && row < rows.height; ++row)
      status = sequence.add(Copy{rows.target(row), rows.source(row), rows.width});
    if (sequence.any()) end = sequence.latest();
    if (status.ok()) status = sequence.finish();
  }
  staging.freeAfter(end.get());
  if (submission.wantsEvent) submission.event = std::move(whole.event);
  return status;
}

Status checkRows(Queue& queue, const void* start, size_t pitch, size_t width, size_t height) {
  return checkInAllocation(queue, start, endOfRegion({}, {width, height, 1}, pitch, 0))
      .because("there are {} rows of {} bytes, with pitch {}", height, width, pitch);
}

}  // namespace

Status check(Context& context, const Copy& copy) {
  UR_TRY(checkEndpoint(context, copy.to, copy.bytes));
  return checkEndpoint(context, copy.from, copy.bytes);
}

Status check(Context& context, const Fill& fill) {
  if (fill.pattern.empty() || fill.bytes % fill.pattern.size() != 0) [[unlikely]] {
    return fail(UR_RESULT_ERROR_INVALID_SIZE, "a {}-byte pattern does not tile {} bytes",
                fill.pattern.size(), fill.bytes);
  }
  return checkEndpoint(context, fill.to, fill.bytes);
}

Status checkAndFillPitches(Context& context, RectCopy& copy) {
  const auto& [width, height, depth] = copy.region;
  if (width == 0 || height == 0 || depth == 0)
    return fail(UR_RESULT_ERROR_INVALID_SIZE, "the region of {} x {} x {} is empty", width, height,
                depth);
  UR_TRY(checkEndAndFillPitches(context, copy.to, copy.region));
  return checkEndAndFillPitches(context, copy.from, copy.region);
}

Status enqueue(Queue& queue, const Copy& copy, Submission& submission) {
  if (!liesInKnownRanges(queue, copy)) UR_TRY(check(queue.context(), copy));
  const bool inPlace = copy.to.buffer == copy.from.buffer && copy.to.offset == copy.from.offset;
  if (copy.bytes == 0 || inPlace) return queue.marker(submission);
  submission.reach = transferBetween(copy.to, copy.from);
  if (Status status = queue.copy(copy, submission); !status.ok()) [[unlikely]]
    return explainCopy(std::move(status), queue, copy);
  return {};
}

Status enqueue(Queue& queue, const Fill& fill, Submission& submission) {
  UR_TRY(check(queue.context(), fill));
  if (fill.bytes == 0) return queue.marker(submission);
  if (!queue.canFill(fill)) return fillByCopies(queue, fill, submission);
  submission.reach = transferBetween(fill.to);
  if (Status status = queue.fill(fill, submission); !status.ok()) [[unlikely]] {
    return explainRange(std::move(status).because("{} bytes were to be filled at {}", fill.bytes,
                                                  describe(fill.to)),
                        queue, {fill.to}, fill.bytes);
  }
  return {};
}

Status enqueue(Queue& queue, RectCopy copy, Submission& submission) {
  UR_TRY(checkAndFillPitches(queue.context(), copy));
  submission.reach = transferBetween(copy.to.base, copy.from.base);
  return explainRegions(queue.copyRect(copy, submission), copy.to, copy.from, copy.region);
}

Status enqueue(Queue& queue, ImageCopy copy, Submission& submission) {
  for (const Pitched* end : {&copy.to, &copy.from}) {
    const Mem* image = end->base.buffer;
    if (!image) continue;
    // A dimension that the image does not use may be given as 0.
    if (const ImageShape* shape = image->image()) {
      if (shape->extent().height == 1 && copy.region.height == 0) copy.region.height = 1;
      if (shape->extent().depth == 1 && copy.region.depth == 0) copy.region.depth = 1;
    }
    UR_TRY(image->checkRegion(end->origin, copy.region));
    if (const Pitched& other = end == &copy.to ? copy.from : copy.to; !other.base.buffer) {
      const ImageShape& shape = *image->image();
      UR_TRY(shape.checkPitches(copy.region, other.rowPitch, other.slicePitch));
      const auto [width, height, depth] = copy.region;
      UR_TRY(checkEndpoint(queue.context(), other.base,
                           endOfRegion({}, {width * shape.pixelSize(), height, depth},
                                       other.rowPitch, other.slicePitch)));
    }
  }
  submission.reach = transferBetween(copy.to.base, copy.from.base);
  return explainRegions(queue.copyImage(copy, submission), copy.to, copy.from, copy.region);
}

Status enqueue(Queue& queue, const RowCopy& rows, Submission& submission) {
  UR_TRY(checkRows(queue, rows.to, rows.toPitch, rows.width, rows.height));
  UR_TRY(checkRows(queue, rows.from, rows.fromPitch, rows.width, rows.height));
  if (rows.width == 0 || rows.height == 1 ||
      (rows.toPitch == rows.width && rows.fromPitch == rows.width))
    return enqueue(queue, Copy{rows.to, rows.from, rows.width * rows.height}, submission);
  return copyRows(queue, rows, nullptr, submission);
}

Status enqueue(Queue& queue, const RowFill& rows, Submission& submission) {
  UR_TRY(checkRows(queue, rows.to, rows.pitch, rows.width, rows.height));
  if (rows.height == 1 || rows.pitch == rows.width)
    return enqueue(queue, Fill{rows.to, rows.pattern, rows.width * rows.height}, submission);
  // The pattern runs on from row to row, so each row is a window on the repeated pattern.
  auto staging = repeated(rows.pattern, rows.width + rows.pattern.size());
  const RowCopy copy{rows.to,    rows.pitch,  staging->data(),    rows.width,
                     rows.width, rows.height, rows.pattern.size()};
  return copyRows(queue, copy, std::move(staging), submission);
}

Status enqueue(Queue& queue, const Prefetch& prefetch, Submission& submission) {
  UR_TRY(checkAddressable(prefetch.bytes));
  return queue.prefetch(prefetch, submission);
}

Status enqueue(Queue& queue, const Advice& advice, Submission& submission) {
  UR_TRY(checkAddressable(advice.bytes));
  return queue.advise(advice, submission);
}

}  // namespace urchin
