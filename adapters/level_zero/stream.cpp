#include "level_zero/backend.hpp"

namespace urchin {

using ze::ListRole;
using ze::Signal;

namespace {

constexpr auto kBarrier = [](ze::AppendParams params) { return ze::appendBarrier(params); };

}  // namespace

Stream::Stream(Context& context, Device& device, const ImportedQueue& imported)
    : context_(context.nativeContext()),
      platform_(device.platform()),
      device_(device.native()),
      lists_{imported.list},
      imported_(imported),
      hasUnreachablePeers_(context.hasUnreachablePeers()),
      exposed_(true) {
  kinds_[0].ordinal = device.facts().computeEngines.ordinal;
}

Stream::Stream(Context& context, Device& device, Recording recording)
    : context_(context.nativeContext()),
      platform_(device.platform()),
      device_(device.native()),
      lists_{recording.list},
      hasUnreachablePeers_(false),
      inOrder_(true),
      isRecording_(true) {}

Stream::Stream(Context& context, Device& device, const ze::ListKind& kind)
    : context_(context.nativeContext()),
      platform_(device.platform()),
      device_(device.native()),
      kinds_{kind},
      hasUnreachablePeers_(context.hasUnreachablePeers()),
      inOrder_(kind.flags & ze::newer::kInOrderQueue),
      usesCounterEvents_(inOrder_ && context.usesCounterEvents(device)),
      canSynchronize_(device.platform().abilities().listSynchronize) {
  const Device::Facts& facts = device.facts();
  if (usesCounterEvents_ && facts.quirks.signalsBeforeFlush)
    flusher_ = std::make_shared<ze::CacheFlusher>(context_,
                                                  ze::ListKind{device_, kind.ordinal, kind.index});
  // No copy engine's list is used on an integrated GPU, where it is no faster, or with a flusher,
  // since a wait for that engine does not flush the cache.
  if (facts.copyEngines.count != 0 && !facts.isIntegrated() && !flusher_)
    kinds_[1] = {kind.device, facts.copyEngines.ordinal, 0, kind.flags, kind.priority};
  kinds_[2] = kind;
  kinds_[2].offloadsCopies = false;
}

Stream::~Stream() {
  if (isRecording_) return;
  // Wait for what is left, which is at most a few barriers. The application may already have
  // destroyed a list that we only borrowed, so in that case wait for the last event.
  const bool borrowed = (imported_.list || imported_.queue) && !imported_.owned;
  try {
    const auto finish = [&] {
      return !borrowed ? synchronize() : lastMark_ ? lastMark_->wait() : Status();
    };
    if (!ze::isLoaderTornDown() && !finish().ok()) (void)finish();
  } catch (...) {
    // The wait ran out of memory, and a destructor cannot report that.
  }
  retire(inFlight_.size());
  if (imported_.owned && imported_.queue) ZE_DISPOSE(zeCommandQueueDestroy, imported_.queue);
  if (imported_.owned && imported_.list) ZE_DISPOSE(zeCommandListDestroy, imported_.list);
  for (size_t i = 0; i < lists_.size(); ++i) {
    if (lists_[i] && kinds_[i].device) context_->putList(kinds_[i], lists_[i]);
  }
}

Result<std::shared_ptr<Stream>> Stream::open(Queue& queue) {
  return std::make_shared<Stream>(queue.context(), queue.device(), queue.listKind());
}

Result<ze_command_list_handle_t> Stream::ensureList(ListRole role) {
  const auto index = static_cast<size_t>(role);
  if (!lists_[index] && !imported_.queue) [[unlikely]] {
    UR_TRY_ASSIGN(lists_[index], context_->takeList(kinds_[index]));
  }
  return lists_[index];
}

[[gnu::always_inline]] inline Result<MarkPtr> Stream::takeMark(Signal signal) {
  const bool timed = signal == Signal::Timed;
  if (!events_[timed]) [[unlikely]]
    events_[timed] =
        ze::makeEventCache(context_, {usesCounterEvents_ ? device_ : nullptr, timed}, flusher_);
  return Mark::take(events_[timed]);
}

[[gnu::always_inline]] inline void Stream::noteAppended(ListRole role,
                                                        ze_command_list_handle_t list,
                                                        const MarkPtr& end) {
  currentRole_ = role;
  fastPathList_ = !end && role == ListRole::Compute ? list : nullptr;
  busy_ = true;
  mayPrint_ |= role == ListRole::Compute;
  if (MarkPtr previous = end; previous || lastMark_) {
    const std::lock_guard lock(lastMarkLock_);
    lastMark_.swap(previous);
  }
}

[[gnu::always_inline]] inline void Stream::finishTracking(const MarkPtr& end) {
  inFlight_.back().signal = end;
  constexpr size_t kBatch = 32;
  if (++trackedCount_ % kBatch == 0 && inFlight_.size() >= 2 * kBatch) retireEnded(kBatch);
}

[[gnu::flatten]] Status Stream::appendWithMark(Signal signal, ze::Appender appender, MarkPtr& end) {
  const std::lock_guard lock(mutex_);
  ze_command_list_handle_t list = lists_[0];
  if (currentRole_ != ListRole::Compute || !inOrder_ || !list) [[unlikely]] {
    std::vector<MarkPtr> none;
    UR_TRY_ASSIGN(end, append(ListRole::Compute, none, signal, appender));
    return {};
  }
  UR_TRY_ASSIGN(MarkPtr mark, takeMark(signal));
  const bool mustTrack = mark->mustOutliveCommand();
  if (mustTrack) inFlight_.emplace_back();
  if (Status status = appender({list, mark->native()}); !status.ok()) [[unlikely]] {
    if (mustTrack) inFlight_.pop_back();
    return status;
  }
  noteAppended(ListRole::Compute, list, mark);
  if (mustTrack) finishTracking(mark);
  end = std::move(mark);
  return {};
}

[[gnu::noinline]] Result<MarkPtr> Stream::append(ListRole role, std::vector<MarkPtr>& waits,
                                                 Signal signal, ze::Appender appender) {
  const std::lock_guard lock(mutex_);
  if (role != currentRole_ || !inOrder_) [[unlikely]] {
    UR_TRY_ASSIGN(MarkPtr earlier, busy_ || exposed_ ? mark() : MarkPtr());
    if (earlier) waits.push_back(std::move(earlier));
  }
  UR_TRY_ASSIGN(MarkPtr end, appendToList(role, waits, signal, appender));
  if (exposed_ && role != ListRole::Compute) [[unlikely]] {
    // The application appends to the main list, so that list must wait for this command.
    waits = {end};
    UR_TRY(appendToList(ListRole::Compute, waits, Signal::None, kBarrier).takeStatus());
  }
  return end;
}

Result<MarkPtr> Stream::appendToList(ListRole role, std::vector<MarkPtr>& waits, Signal signal,
                                     ze::Appender appender) {
  UR_TRY_ASSIGN(ze_command_list_handle_t list, ensureList(role));
  waitHandles_.clear();
  bool mustTrack = false;
  for (const MarkPtr& wait : waits) {
    if (wait->isKnownSettled()) continue;
    waitHandles_.push_back(wait->native());
    mustTrack |= wait->mustOutliveWaiters();
    if (wait->isOwnedImport()) holdsOwnedImport_ = true;
  }
  MarkPtr end;
  if (signal != Signal::None || mustTrack || !inOrder_ || exposed_ || nativeCommandDepth_ != 0) {
    UR_TRY_ASSIGN(end, takeMark(signal));
    mustTrack |= end->mustOutliveCommand();
  }
  // Allocate the entry before the append, so that running out of memory cannot leave a running
  // command untracked.
  if (mustTrack) inFlight_.emplace_back();

  const ze::AppendParams params{list, end ? end->native() : nullptr,
                                static_cast<uint32_t>(waitHandles_.size()),
                                waitHandles_.empty() ? nullptr : waitHandles_.data()};
  Status status = imported_.queue ? executeOnCommandQueue(params, appender, inFlight_.back().list)
                                  : appender(params);
  if (!status.ok()) [[unlikely]] {
    if (mustTrack) inFlight_.pop_back();
    return status;
  }
  noteAppended(role, list, end);
  if (mustTrack) {
    inFlight_.back().waits.swap(waits);
    finishTracking(end);
  }
  waits.clear();
  // A timed mark is polled through its cache flush, so submit the flush now, before any later
  // command. If that fails, the first poll tries again.
  if (flusher_ && signal == Signal::Timed) (void)end->requestFlush();
  return end;
}

Status Stream::executeOnCommandQueue(ze::AppendParams params, ze::Appender appender,
                                     ze_command_list_handle_t& list) {
  const ze_command_list_desc_t desc{ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC, nullptr,
                                    kinds_[0].ordinal};
  UR_TRY(ZE_CALL(zeCommandListCreate, context_->handle(), device_, &desc, &params.list));
  Status status = appender(params);
  if (status.ok()) status = ZE_CALL(zeCommandListClose, params.list);
  if (status.ok())
    status = ZE_CALL(zeCommandQueueExecuteCommandLists, imported_.queue, 1, &params.list, nullptr);
  if (status.ok()) {
    list = params.list;
  } else {
    ZE_DISPOSE(zeCommandListDestroy, params.list);
  }
  return status;
}

void Stream::retire(size_t count) {
  for (; count != 0; --count) {
    if (inFlight_.front().list) ZE_DISPOSE(zeCommandListDestroy, inFlight_.front().list);
    inFlight_.pop_front();
  }
  if (inFlight_.empty()) holdsOwnedImport_ = false;
}

[[gnu::noinline]] void Stream::retireEnded(size_t batch) {
  while (inFlight_.size() >= batch && inFlight_[batch - 1].signal->isReached().valueOr(false))
    retire(batch);
}

void Stream::noteProgress() {
  // Destroy imported events promptly: the application may destroy their pool as soon as it has seen
  // the work end.
  if (!holdsOwnedImport_) return;
  if (const std::unique_lock lock(mutex_, std::try_to_lock); lock) retireEnded(1);
}

Result<MarkPtr> Stream::fence() {
  if (MarkPtr latest = latestMark()) return latest;
  const std::lock_guard lock(mutex_);
  return lastMark_ || !busy_ ? Result(lastMark_) : appendMarkBarrier(Signal::Plain);
}

Status Stream::enqueueWait(const MarkPtr& mark) {
  if (mark->isKnownSettled()) return {};
  std::vector<MarkPtr> waits{mark};
  return append(ListRole::Compute, waits, Signal::None, kBarrier).takeStatus();
}

Result<MarkPtr> Stream::mark() {
  const std::lock_guard lock(mutex_);
  if (lastMark_ && !exposed_) return lastMark_;
  return appendMarkBarrier(Signal::Plain);
}

Result<MarkPtr> Stream::appendMarkBarrier(Signal signal) {
  // With no wait list, a barrier follows all that is before it in its list.
  std::vector<MarkPtr> none;
  const std::lock_guard lock(mutex_);
  return appendToList(currentRole_, none, signal, kBarrier);
}

Result<bool> Stream::synchronizeList(uint64_t nanoseconds) {
  UR_TRY(ze::checkLoaderAlive());
  UR_TRY_ASSIGN(const bool done,
                ze::isReady(ZE_POLL(zeCommandListHostSynchronize,
                                    lists_[static_cast<size_t>(currentRole_)], nanoseconds),
                            "zeCommandListHostSynchronize"));
  if (!done) return false;
  if (currentRole_ == ListRole::Compute) mayPrint_ = false;
  if (lastMark_) lastMark_->noteWaited();
  if (flusher_) flusher_->noteAllFlushed();
  UR_TRY(finishSynchronize());
  return true;
}

Status Stream::finishSynchronize() {
  busy_ = false;
  retire(inFlight_.size());
  if (!mayPrint_ || !canSynchronize_ || ze::isLoaderTornDown()) return {};
  // The driver prints kernels' output in a wait for their list. The wait can time out if the driver
  // first needs a flush that is behind another list's commands, and then the next wait tries again.
  UR_TRY_ASSIGN(const bool printed, ze::isReady(ZE_POLL(zeCommandListHostSynchronize, lists_[0], 0),
                                                "zeCommandListHostSynchronize"));
  mayPrint_ = !printed;
  return {};
}

Status Stream::synchronize() {
  // Only one thread at a time may use a list, so waiting on the list needs the lock. After a short
  // time, wait on an event instead, without the lock.
  constexpr uint64_t kLockedWaitNanoseconds = 1'000'000;
  std::unique_lock lock(mutex_);
  if (!busy_ && !exposed_) return finishSynchronize();
  if (inOrder_) {
    UR_TRY_ASSIGN(const bool done, synchronizeList(kLockedWaitNanoseconds));
    if (done) return {};
  }
  MarkPtr end;
  try {
    UR_TRY_ASSIGN(end, mark());
  } catch (const std::bad_alloc&) {
    // Releasing objects when memory has run out depends on this wait, so wait on the list, which
    // needs no memory.
    if (!canSynchronize_ || imported_.queue) throw;
    for (bool done = false; !done;) {
      UR_TRY_ASSIGN(done, synchronizeList(ze::kForever));
    }
    return {};
  }
  lock.unlock();
  UR_TRY(end->wait());
  lock.lock();
  if (end != lastMark_) {
    retireEnded(1);
    return {};
  }
  return finishSynchronize();
}

Result<bool> Stream::isEmpty() {
  const std::lock_guard lock(mutex_);
  if (!busy_ && !exposed_) return true;
  if (inOrder_) return synchronizeList(0);
  // The application's own commands are ignored: seeing them would take a new barrier and a wait for
  // it.
  if (!lastMark_) return true;
  UR_TRY_ASSIGN(const bool reached, lastMark_->isReached());
  if (!reached) return false;
  // The caller will treat the stream as waited for, so the driver must see a wait. It returns at
  // once.
  UR_TRY(lastMark_->wait());
  UR_TRY(finishSynchronize());
  return true;
}

Status Stream::exportNative(bool permanently, int32_t& isList, ur_native_handle_t& handle) {
  const std::lock_guard lock(mutex_);
  UR_TRY_ASSIGN(ze_command_list_handle_t list, ensureList(ListRole::Compute));
  // The application's commands must follow ours on every list. Our commands also need a mark now,
  // since `fence` may not append once the stream is exposed.
  if (permanently && !exposed_ && (currentRole_ != ListRole::Compute || busy_)) {
    std::vector<MarkPtr> none;
    UR_TRY(append(ListRole::Compute, none, Signal::Plain, kBarrier).takeStatus());
  }
  if (permanently) exposed_ = true;
  fastPathList_ = nullptr;
  isList = imported_.queue == nullptr;
  return isList ? storeNativeHandle(list, handle) : storeNativeHandle(imported_.queue, handle);
}

}  // namespace urchin
