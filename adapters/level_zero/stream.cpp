#include "level_zero/backend.hpp"

namespace urchin {

using ze::Engine;
using ze::Signal;

namespace {

constexpr auto kBarrier = [](ze::Tail tail) { return ze::appendBarrier(tail); };

}  // namespace

Stream::Stream(Context& context, Device& device, const Lent& lent)
    : context_(context.shared()),
      platform_(device.platform()),
      device_(device.native()),
      lists_{lent.list},
      lent_(lent),
      spansIslands_(context.hasIslands()),
      exposed_(true) {
  kinds_[0].ordinal = device.facts().computing.ordinal;
}

Stream::Stream(Context& context, Device& device, Recording recording)
    : context_(context.shared()),
      platform_(device.platform()),
      device_(device.native()),
      lists_{recording.list},
      spansIslands_(false),
      inOrder_(true),
      isRecording_(true) {}

Stream::Stream(Context& context, Device& device, const ze::ListKind& kind)
    : context_(context.shared()),
      platform_(device.platform()),
      device_(device.native()),
      kinds_{kind},
      spansIslands_(context.hasIslands()),
      inOrder_(kind.flags & ze::newer::kInOrderQueue),
      counters_(inOrder_ && context.usesCounterEvents(device)),
      canSynchronize_(device.platform().abilities().listSynchronize) {
  const Device::Facts& facts = device.facts();
  if (counters_ && facts.quirks.signalsBeforeFlush)
    flusher_ =
        std::make_shared<ze::Flusher>(context_, ze::ListKind{device_, kind.ordinal, kind.index});
  // An integrated GPU's copies are no faster there, and a wait for that engine flushes nothing.
  if (facts.copying.count != 0 && !facts.isIntegrated() && !flusher_)
    kinds_[1] = {kind.device, facts.copying.ordinal, 0, kind.flags, kind.priority};
  kinds_[2] = kind;
  kinds_[2].offloadsCopies = false;
}

Stream::~Stream() {
  if (isRecording_) return;
  // At most a few barriers are left. A list that was only lent may be gone, but not their events.
  const bool borrowed = (lent_.list || lent_.queue) && !lent_.owned;
  try {
    const auto finish = [&] {
      return !borrowed ? synchronize() : last_ ? last_->wait() : Status();
    };
    if (!ze::isGone() && !finish().ok()) (void)finish();
  } catch (...) {
    // There is no memory to wait with.
  }
  retire(held_.size());
  if (lent_.owned && lent_.queue) ZE_DISPOSE(zeCommandQueueDestroy, lent_.queue);
  if (lent_.owned && lent_.list) ZE_DISPOSE(zeCommandListDestroy, lent_.list);
  for (size_t i = 0; i < lists_.size(); ++i) {
    if (lists_[i] && kinds_[i].device) context_->putList(kinds_[i], lists_[i]);
  }
}

Result<std::shared_ptr<Stream>> Stream::open(Queue& queue) {
  return std::make_shared<Stream>(queue.context(), queue.device(), queue.listKind());
}

Result<ze_command_list_handle_t> Stream::listOf(Engine engine) {
  const auto index = static_cast<size_t>(engine);
  if (!lists_[index] && !lent_.queue) [[unlikely]] {
    UR_TRY_ASSIGN(lists_[index], context_->takeList(kinds_[index]));
  }
  return lists_[index];
}

[[gnu::always_inline]] inline Result<MarkPtr> Stream::takeMark(Signal signal) {
  const bool timed = signal == Signal::Timed;
  if (!events_[timed]) [[unlikely]]
    events_[timed] = ze::cacheEvents(context_, {counters_ ? device_ : nullptr, timed}, flusher_);
  return Mark::take(events_[timed]);
}

[[gnu::always_inline]] inline void Stream::noteIssued(Engine engine, ze_command_list_handle_t list,
                                                      const MarkPtr& end) {
  engine_ = engine;
  bareList_ = !end && engine == Engine::Compute ? list : nullptr;
  busy_ = true;
  mayPrint_ |= engine == Engine::Compute;
  if (MarkPtr previous = end; previous || last_) {
    const std::lock_guard lock(lastLock_);
    last_.swap(previous);
  }
}

[[gnu::always_inline]] inline void Stream::noteHeld(const MarkPtr& end) {
  held_.back().signal = end;
  constexpr size_t kBatch = 32;
  if (++heldSinceAsking_ % kBatch == 0 && held_.size() >= 2 * kBatch) retireEnded(kBatch);
}

[[gnu::flatten]] Status Stream::appendMarked(Signal signal, ze::Appender appender, MarkPtr& end) {
  const std::lock_guard lock(mutex_);
  ze_command_list_handle_t list = lists_[0];
  if (engine_ != Engine::Compute || !inOrder_ || !list) [[unlikely]] {
    std::vector<MarkPtr> none;
    UR_TRY_ASSIGN(end, append(Engine::Compute, none, signal, appender));
    return {};
  }
  UR_TRY_ASSIGN(MarkPtr mark, takeMark(signal));
  const bool holds = mark->mustOutliveCommand();
  if (holds) held_.emplace_back();
  if (Status status = appender({list, mark->native()}); !status.ok()) [[unlikely]] {
    if (holds) held_.pop_back();
    return status;
  }
  noteIssued(Engine::Compute, list, mark);
  if (holds) noteHeld(mark);
  end = std::move(mark);
  return {};
}

[[gnu::noinline]] Result<MarkPtr> Stream::append(Engine engine, std::vector<MarkPtr>& waits,
                                                 Signal signal, ze::Appender appender) {
  const std::lock_guard lock(mutex_);
  if (engine != engine_ || !inOrder_) [[unlikely]] {
    UR_TRY_ASSIGN(MarkPtr earlier, busy_ || exposed_ ? mark() : MarkPtr());
    if (earlier) waits.push_back(std::move(earlier));
  }
  UR_TRY_ASSIGN(MarkPtr end, issue(engine, waits, signal, appender));
  if (exposed_ && engine != Engine::Compute) [[unlikely]] {
    // What the application appends next must follow it.
    waits = {end};
    UR_TRY(issue(Engine::Compute, waits, Signal::None, kBarrier).takeStatus());
  }
  return end;
}

Result<MarkPtr> Stream::issue(Engine engine, std::vector<MarkPtr>& waits, Signal signal,
                              ze::Appender appender) {
  UR_TRY_ASSIGN(ze_command_list_handle_t list, listOf(engine));
  handles_.clear();
  bool holds = false;
  for (const MarkPtr& wait : waits) {
    if (wait->isKnownSettled()) continue;
    handles_.push_back(wait->native());
    holds |= wait->mustOutliveWaiters();
    if (wait->isGiven()) holdsGiven_ = true;
  }
  MarkPtr end;
  if (signal != Signal::None || holds || !inOrder_ || exposed_ || handovers_ != 0) {
    UR_TRY_ASSIGN(end, takeMark(signal));
    holds |= end->mustOutliveCommand();
  }
  // First, since there may be no memory for it, and then the command must not run.
  if (holds) held_.emplace_back();

  const ze::Tail tail{list, end ? end->native() : nullptr, static_cast<uint32_t>(handles_.size()),
                      handles_.empty() ? nullptr : handles_.data()};
  Status status = lent_.queue ? execute(tail, appender, held_.back().list) : appender(tail);
  if (!status.ok()) [[unlikely]] {
    if (holds) held_.pop_back();
    return status;
  }
  noteIssued(engine, list, end);
  if (holds) {
    held_.back().waits.swap(waits);
    noteHeld(end);
  }
  waits.clear();
  // A poll of this mark goes by its flush, which must not come behind later commands. After a
  // failure, the first poll asks again.
  if (flusher_ && signal == Signal::Timed) (void)end->requestFlush();
  return end;
}

Status Stream::execute(ze::Tail tail, ze::Appender appender, ze_command_list_handle_t& list) {
  const ze_command_list_desc_t desc{ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC, nullptr,
                                    kinds_[0].ordinal};
  UR_TRY(ZE_CALL(zeCommandListCreate, context_->handle(), device_, &desc, &tail.list));
  Status status = appender(tail);
  if (status.ok()) status = ZE_CALL(zeCommandListClose, tail.list);
  if (status.ok())
    status = ZE_CALL(zeCommandQueueExecuteCommandLists, lent_.queue, 1, &tail.list, nullptr);
  if (status.ok()) {
    list = tail.list;
  } else {
    ZE_DISPOSE(zeCommandListDestroy, tail.list);
  }
  return status;
}

void Stream::retire(size_t count) {
  for (; count != 0; --count) {
    if (held_.front().list) ZE_DISPOSE(zeCommandListDestroy, held_.front().list);
    held_.pop_front();
  }
  if (held_.empty()) holdsGiven_ = false;
}

[[gnu::noinline]] void Stream::retireEnded(size_t batch) {
  while (held_.size() >= batch && held_[batch - 1].signal->isReached().valueOr(false))
    retire(batch);
}

void Stream::noteProgress() {
  // The application may destroy such an event's pool once it has seen the work end.
  if (!holdsGiven_) return;
  if (const std::unique_lock lock(mutex_, std::try_to_lock); lock) retireEnded(1);
}

Result<MarkPtr> Stream::fence() {
  if (MarkPtr latest = latestMark()) return latest;
  const std::lock_guard lock(mutex_);
  return last_ || !busy_ ? Result(last_) : gather(Signal::Plain);
}

Status Stream::holdBack(const MarkPtr& mark) {
  if (mark->isKnownSettled()) return {};
  std::vector<MarkPtr> waits{mark};
  return append(Engine::Compute, waits, Signal::None, kBarrier).takeStatus();
}

Result<MarkPtr> Stream::mark() {
  const std::lock_guard lock(mutex_);
  if (last_ && !exposed_) return last_;
  return gather(Signal::Plain);
}

Result<MarkPtr> Stream::gather(Signal signal) {
  // With no wait list, a barrier follows all that is before it in its list.
  std::vector<MarkPtr> none;
  const std::lock_guard lock(mutex_);
  return issue(engine_, none, signal, kBarrier);
}

Result<bool> Stream::synchronizeList(uint64_t nanoseconds) {
  UR_TRY(ze::checkLoaderIsThere());
  UR_TRY_ASSIGN(const bool done,
                ze::isReady(ZE_POLL(zeCommandListHostSynchronize,
                                    lists_[static_cast<size_t>(engine_)], nanoseconds),
                            "zeCommandListHostSynchronize"));
  if (!done) return false;
  if (engine_ == Engine::Compute) mayPrint_ = false;
  if (last_) last_->noteWaited();
  if (flusher_) flusher_->noteAllFlushed();
  UR_TRY(settle());
  return true;
}

Status Stream::settle() {
  busy_ = false;
  retire(held_.size());
  if (!mayPrint_ || !canSynchronize_ || ze::isGone()) return {};
  // This is where the driver prints what kernels have. It may first want a flush that is behind
  // another list's commands, and then the next wait tries again.
  UR_TRY_ASSIGN(const bool printed, ze::isReady(ZE_POLL(zeCommandListHostSynchronize, lists_[0], 0),
                                                "zeCommandListHostSynchronize"));
  mayPrint_ = !printed;
  return {};
}

Status Stream::synchronize() {
  // A list takes one thread at a time, so a long wait goes over to an event.
  constexpr uint64_t kWhileLocked = 1'000'000;
  std::unique_lock lock(mutex_);
  if (!busy_ && !exposed_) return settle();
  if (inOrder_) {
    UR_TRY_ASSIGN(const bool done, synchronizeList(kWhileLocked));
    if (done) return {};
  }
  MarkPtr end;
  try {
    UR_TRY_ASSIGN(end, mark());
  } catch (const std::bad_alloc&) {
    // Whatever is released when memory has run out depends on this wait.
    if (!canSynchronize_ || lent_.queue) throw;
    for (bool done = false; !done;) {
      UR_TRY_ASSIGN(done, synchronizeList(ze::kForever));
    }
    return {};
  }
  lock.unlock();
  UR_TRY(end->wait());
  lock.lock();
  if (end != last_) {
    retireEnded(1);
    return {};
  }
  return settle();
}

Result<bool> Stream::isEmpty() {
  const std::lock_guard lock(mutex_);
  if (!busy_ && !exposed_) return true;
  if (inOrder_) return synchronizeList(0);
  // Seeing the application's own commands would take a new barrier, and a wait for it.
  if (!last_) return true;
  UR_TRY_ASSIGN(const bool reached, last_->isReached());
  if (!reached) return false;
  // The lane now counts as waited for, and this returns at once.
  UR_TRY(last_->wait());
  UR_TRY(settle());
  return true;
}

Status Stream::expose(bool forGood, int32_t& isList, ur_native_handle_t& handle) {
  const std::lock_guard lock(mutex_);
  UR_TRY_ASSIGN(ze_command_list_handle_t list, listOf(Engine::Compute));
  // What the application appends must follow our commands on either engine, and a fence needs
  // their mark.
  if (forGood && !exposed_ && (engine_ != Engine::Compute || busy_)) {
    std::vector<MarkPtr> none;
    UR_TRY(append(Engine::Compute, none, Signal::Plain, kBarrier).takeStatus());
  }
  if (forGood) exposed_ = true;
  bareList_ = nullptr;
  isList = lent_.queue == nullptr;
  return isList ? giveNative(list, handle) : giveNative(lent_.queue, handle);
}

}  // namespace urchin
