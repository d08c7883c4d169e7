// Turns one UR command into appends to a stream's command lists.
#pragma once

#include "core/streams/mem.hpp"
#include "core/streams/region.hpp"
#include "core/streams/write_claims.hpp"
#include "level_zero/regular_list.hpp"
#include "level_zero/stream.hpp"

namespace urchin {

/// Encodes one command, which may take several appends. The command's wait list goes with the first
/// append, and its event is the mark of the last.
class CommandEncoder {
 public:
  /// Buffers and images, each with whether it is written.
  using Uses = std::vector<std::pair<Mem*, bool>>;

  explicit CommandEncoder(Queue& queue) : queue_(queue) {}
  /// For a command that is recorded and not run. Its buffers are added to `uses`, and are not moved
  /// to the device.
  CommandEncoder(Queue& queue, Uses& uses) : queue_(queue), recordedUses_(&uses) {}
  CommandEncoder(const CommandEncoder&) = delete;
  [[gnu::always_inline]] ~CommandEncoder() = default;

  void enter(Stream& stream) { stream_ = &stream; }
  Queue& queue() const { return queue_; }
  Stream& stream() const { return *stream_; }
  WriteClaims& claims() { return claims_; }

  /// The storage of a buffer or an image on the queue's device. Unless the command is only
  /// recorded, this also brings the contents there.
  Result<Storage> storageFor(Mem& mem, bool writes);
  /// Records that the latest append was a kernel that may print.
  void notePrinting() {
    if (lastMark_) lastMark_->notePrinting();
  }

  Status follow(const MarkPtr& mark);
  Status start(Timing* timing, bool isInstant);
  Result<MarkPtr> markHere();
  [[gnu::always_inline]] Status finish(MarkPtr& end) {
    if (!waits_.empty() || (signal_ != ze::Signal::None && !lastMark_)) return finishSlowly(end);
    if (signal_ != ze::Signal::None) end = std::move(lastMark_);
    return {};
  }

  Status append(ze::Appender appender, ze::ListRole role = ze::ListRole::Compute);
  /// As `append`, with an inline fast path. Launches and copies use it.
  template <class Callable>
  [[gnu::always_inline]] Status appendFast(const Callable& appender) {
    if (signal_ == ze::Signal::None && waits_.empty()) [[likely]] {
      const auto lock = stream_->lock();
      if (ze_command_list_handle_t list = stream_->fastPathList()) [[likely]] {
        UR_TRY(appender(ze::AppendParams{list}));
        stream_->noteFastAppend();
        return {};
      }
    }
    if (waits_.empty() && !lastMark_ && (signal_ != ze::Signal::None || stream_->isExposed()))
      return stream_->appendWithMark(std::max(signal_, ze::Signal::Plain), appender, lastMark_);
    return append(appender);
  }
  Status barrier();
  /// Submits a regular list, and returns the mark of its end.
  Result<MarkPtr> runList(const ze::RegularList& list);

  [[gnu::always_inline]] Status copy(uintptr_t to, uintptr_t from, size_t bytes) {
    if (!stream_->isDirectCopy(bytes)) [[unlikely]]
      return copyByBestRoute(to, from, bytes);
    return appendFast([=, this](ze::AppendParams params) {
      const auto guard = stream_->guardCopy();
      return ZE_CALL(zeCommandListAppendMemoryCopy, params.list, pointerTo(to), pointerTo(from),
                     bytes, params.signal, params.waitCount, params.waits);
    });
  }
  Status copyRegion(const CopyEndpoint& to, const CopyEndpoint& from,
                    const ur_rect_region_t& region);
  Status fill(uintptr_t start, std::string_view pattern, size_t bytes);
  Status prefetch(const Prefetch& prefetch);
  Status advise(const Advice& advice);
  /// The flags that `advise` passes on.
  static ur_usm_advice_flags_t supportedAdvice();
  Status runNative(const std::function<void()>& function);

 private:
  /// For a driver call that takes no events. A barrier before it carries the waits, and a barrier
  /// after it carries the signal. `call` is given the list.
  Status appendBetweenBarriers(const std::function<Status(ze_command_list_handle_t)>& call);
  Status copyByBestRoute(uintptr_t to, uintptr_t from, size_t bytes);
  Status finishSlowly(MarkPtr& end);
  void noteAppended(MarkPtr mark);
  /// For a copy or a fill that does not go to the copy engine's list.
  Status appendTransfer(ze::Appender appender) { return append(appender, transferRole()); }
  ze::ListRole transferRole() const {
    return stream_->mustAvoidOffload() ? ze::ListRole::NoOffload : ze::ListRole::Compute;
  }
  ze::ListRole roleForCopy(uintptr_t to, uintptr_t from, size_t bytes) const;
  Device* unreachableOwner(uintptr_t address) const;
  /// Copies between cards that have no peer access. It blocks until the earlier commands and the
  /// copy have ended.
  Status copyThroughHost(uintptr_t to, uintptr_t from, size_t bytes);
  Status copyPiece(const CopyEndpoint& to, const CopyEndpoint& from, const ur_rect_region_t& piece);

  Queue& queue_;
  Stream* stream_ = nullptr;
  Uses* recordedUses_ = nullptr;
  WriteClaims claims_;
  std::vector<MarkPtr> waits_;
  ze::Signal signal_ = ze::Signal::None;
  Timing* timing_ = nullptr;
  MarkPtr lastMark_;
};

}  // namespace urchin
