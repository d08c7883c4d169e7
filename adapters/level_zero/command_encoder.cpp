#include "level_zero/backend.hpp"

namespace urchin {
namespace {

#define ROW(ours, native)                                                         \
  std::pair<ur_usm_advice_flags_t, ze_memory_advice_t>(UR_USM_ADVICE_FLAG_##ours, \
                                                       ZE_MEMORY_ADVICE_##native)
#define SAME(name) ROW(name, name)
// DEFAULT undoes earlier advice, so its rows come before any advice that is given with it.
constexpr std::pair<ur_usm_advice_flags_t, ze_memory_advice_t> kAdvice[] = {
    ROW(DEFAULT, CLEAR_READ_MOSTLY),
    ROW(DEFAULT, CLEAR_PREFERRED_LOCATION),
    SAME(SET_READ_MOSTLY),
    SAME(CLEAR_READ_MOSTLY),
    SAME(SET_PREFERRED_LOCATION),
    SAME(CLEAR_PREFERRED_LOCATION),
    SAME(SET_NON_ATOMIC_MOSTLY),
    SAME(CLEAR_NON_ATOMIC_MOSTLY),
    SAME(BIAS_CACHED),
    SAME(BIAS_UNCACHED),
};
#undef SAME
#undef ROW

#define ZE_APPEND_COPY(...)                  \
  [&](ze::AppendParams guarded) {            \
    const auto guard = stream_->guardCopy(); \
    return ZE_APPEND(__VA_ARGS__)(guarded);  \
  }

uint32_t narrow(size_t number) { return static_cast<uint32_t>(number); }

ze_image_region_t regionIn(const CopyEndpoint& image, const ur_rect_region_t& piece) {
  const auto& [x, y, z] = image.origin;
  return {narrow(x / image.pixelSize),
          narrow(y),
          narrow(z),
          narrow(piece.width / image.pixelSize),
          narrow(piece.height),
          narrow(piece.depth)};
}

}  // namespace

Result<Storage> CommandEncoder::storageFor(Mem& mem, bool writes) {
  if (!recordedUses_) return mem.migrateFor(*this, writes);
  recordedUses_->emplace_back(&mem, writes);
  return mem.storageOn(queue_.device());
}

Status CommandEncoder::follow(const MarkPtr& mark) {
  if (mark->context() != queue_.context().nativeContext().get()) [[unlikely]]
    return fail(UR_RESULT_ERROR_INVALID_CONTEXT,
                "an event of the wait list is from another context");
  if (!mark->isKnownSettled()) waits_.push_back(mark);
  return {};
}

Status CommandEncoder::start(Timing* timing, bool) {
  signal_ = timing ? ze::Signal::Timed : ze::Signal::Plain;
  timing_ = timing;
  if (timing) {
    UR_TRY_ASSIGN(timing->queued, queue_.device().clock().estimateTicks());
  }
  return {};
}

Status CommandEncoder::append(ze::Appender appender, ze::ListRole role) {
  UR_TRY_ASSIGN(MarkPtr mark, stream_->append(role, waits_, signal_, appender));
  noteAppended(std::move(mark));
  return {};
}

void CommandEncoder::noteAppended(MarkPtr mark) {
  if (timing_ && lastMark_ && !timing_->first) timing_->first = lastMark_;
  lastMark_ = std::move(mark);
}

Status CommandEncoder::barrier() {
  return append([](ze::AppendParams params) { return ze::appendBarrier(params); });
}

Result<MarkPtr> CommandEncoder::markHere() {
  if (!waits_.empty()) UR_TRY(barrier());
  return stream_->mark();
}

Status CommandEncoder::finishSlowly(MarkPtr& end) {
  if (!waits_.empty() || (timing_ && !lastMark_)) UR_TRY(barrier());
  if (signal_ == ze::Signal::None) return {};
  // A marker can share the event of the command before it.
  UR_TRY_ASSIGN(end, lastMark_ ? Result(std::move(lastMark_)) : stream_->mark());
  return {};
}

Status CommandEncoder::appendBetweenBarriers(
    const std::function<Status(ze_command_list_handle_t)>& call) {
  // The lock keeps other threads' commands from coming between the two appends. The second append
  // could then have to wait for such a command, and `call` takes no waits.
  const auto lock = stream_->lock();
  UR_TRY(barrier());
  return append([&](ze::AppendParams params) {
    UR_TRY(call(params.list));
    return ze::appendBarrier({params.list, params.signal, 0, nullptr});
  });
}

Result<MarkPtr> CommandEncoder::runList(const ze::RegularList& list) {
  ze_command_list_handle_t handle = list.handle();
  const auto run = ZE_APPEND(zeCommandListImmediateAppendCommandListsExp, 1, &handle);
  if (signal_ != ze::Signal::None) {
    UR_TRY(appendFast(run));
    return lastMark_;
  }
  // Ask for the mark in the same append, so that no later failure can leave the list running
  // without one.
  UR_TRY_ASSIGN(MarkPtr mark,
                stream_->append(ze::ListRole::Compute, waits_, ze::Signal::Plain, run));
  noteAppended(mark);
  return mark;
}

Status CommandEncoder::prefetch(const Prefetch& prefetch) {
  return appendBetweenBarriers([&](ze_command_list_handle_t list) {
    return ZE_CALL(zeCommandListAppendMemoryPrefetch, list, prefetch.memory, prefetch.bytes);
  });
}

ur_usm_advice_flags_t CommandEncoder::supportedAdvice() {
  ur_usm_advice_flags_t known = 0;
  for (const auto& [ours, native] : kAdvice) known |= ours;
  return known;
}

Status CommandEncoder::advise(const Advice& given) {
  return appendBetweenBarriers([&](ze_command_list_handle_t list) {
    for (const auto& [ours, native] : kAdvice) {
      if (given.advice & ours)
        UR_TRY(ZE_CALL(zeCommandListAppendMemAdvise, list, queue_.device().native(), given.memory,
                       given.bytes, native));
    }
    return Status();
  });
}

Status CommandEncoder::runNative(const std::function<void()>& function) {
  const AdapterLog::Hold hold;
  const Stream::NativeCommandScope scope(*stream_);
  UR_TRY(barrier());
  function();
  UR_TRY_ASSIGN(MarkPtr mark, stream_->appendMarkBarrier(signal_));
  noteAppended(std::move(mark));
  return {};
}

ze::ListRole CommandEncoder::roleForCopy(uintptr_t to, uintptr_t from, size_t bytes) const {
  if (!stream_->mayUseCopyEngine(bytes)) return transferRole();
  const ur_usm_type_t target = queue_.context().usm().find(pointerTo(to)).type;
  const ur_usm_type_t source = queue_.context().usm().find(pointerTo(from)).type;
  const bool crossesTheBus = (target == UR_USM_TYPE_DEVICE) != (source == UR_USM_TYPE_DEVICE);
  return crossesTheBus && target != UR_USM_TYPE_SHARED && source != UR_USM_TYPE_SHARED
             ? ze::ListRole::Copy
             : transferRole();
}

Device* CommandEncoder::unreachableOwner(uintptr_t address) const {
  return queue_.context().unreachableOwner(queue_.device(), address);
}

Status CommandEncoder::copyThroughHost(uintptr_t to, uintptr_t from, size_t bytes) {
  UR_TRY_ASSIGN(const MarkPtr earlier, markHere());
  UR_TRY(earlier->wait());
  const auto copyAt = [&](uintptr_t end, uintptr_t target, uintptr_t source, size_t size) {
    Device* owner = unreachableOwner(end);
    return Queue::runNow(
        queue_.context(), owner ? *owner : queue_.device(),
        [&](CommandEncoder& encoder) { return encoder.copy(target, source, size); });
  };
  constexpr size_t kMaxStagingBytes = size_t{64} << 20;
  std::vector<char> staging(std::min(bytes, kMaxStagingBytes));
  const uintptr_t staged = addressOf(staging.data());
  for (size_t done = 0; done < bytes; done += staging.size()) {
    const size_t size = std::min(staging.size(), bytes - done);
    UR_TRY(copyAt(from, staged, from + done, size));
    UR_TRY(copyAt(to, to + done, staged, size));
  }
  return {};
}

Status CommandEncoder::copyByBestRoute(uintptr_t to, uintptr_t from, size_t bytes) {
  if (unreachableOwner(to) || unreachableOwner(from)) [[unlikely]]
    return copyThroughHost(to, from, bytes);
  return append(
      ZE_APPEND_COPY(zeCommandListAppendMemoryCopy, pointerTo(to), pointerTo(from), bytes),
      roleForCopy(to, from, bytes));
}

Status CommandEncoder::copyRegion(const CopyEndpoint& to, const CopyEndpoint& from,
                                  const ur_rect_region_t& region) {
  return splitCopy(to, from, region, {INT32_MAX, true},
                   [&](const CopyEndpoint& target, const CopyEndpoint& source,
                       const ur_rect_region_t& piece) { return copyPiece(target, source, piece); });
}

Status CommandEncoder::copyPiece(const CopyEndpoint& to, const CopyEndpoint& from,
                                 const ur_rect_region_t& piece) {
  const ze_image_region_t target = regionIn(to, piece), source = regionIn(from, piece);
  if (to.image && from.image)
    return appendTransfer(ZE_APPEND(zeCommandListAppendImageCopyRegion, to.image->native(),
                                    from.image->native(), &target, &source));
  if (to.image)
    return appendTransfer(ZE_APPEND_COPY(zeCommandListAppendImageCopyFromMemory, to.image->native(),
                                         from.pointer(), &target));
  if (from.image)
    return appendTransfer(ZE_APPEND_COPY(zeCommandListAppendImageCopyToMemory, to.pointer(),
                                         from.image->native(), &source));
  if (piece.height == 1 && piece.depth == 1) return copy(to.address, from.address, piece.width);
  if (unreachableOwner(to.address) || unreachableOwner(from.address)) [[unlikely]] {
    for (size_t z = 0; z < piece.depth; ++z) {
      for (size_t y = 0; y < piece.height; ++y) {
        UR_TRY(copyThroughHost(to.address + z * to.slicePitch + y * to.rowPitch,
                               from.address + z * from.slicePitch + y * from.rowPitch,
                               piece.width));
      }
    }
    return {};
  }
  const ze_copy_region_t all{
      0, 0, 0, narrow(piece.width), narrow(piece.height), narrow(piece.depth)};
  // With a single slice the slice pitch is unused, so it need not fit in 32 bits.
  const auto slicePitch = [&](const CopyEndpoint& end) {
    return narrow(std::min<size_t>(end.slicePitch, UINT32_MAX));
  };
  return appendTransfer(ZE_APPEND_COPY(zeCommandListAppendMemoryCopyRegion, to.pointer(), &all,
                                       narrow(to.rowPitch), slicePitch(to), from.pointer(), &all,
                                       narrow(from.rowPitch), slicePitch(from)));
}

Status CommandEncoder::fill(uintptr_t start, std::string_view pattern, size_t bytes) {
  pattern = shortestPeriod(pattern);
  return appendTransfer(ZE_APPEND(zeCommandListAppendMemoryFill, pointerTo(start), pattern.data(),
                                  pattern.size(), bytes));
}

}  // namespace urchin
