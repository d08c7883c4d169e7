#pragma once

#include "core/queue/commands.hpp"
#include "core/queue/pending_work.hpp"
#include "opencl/mark.hpp"

namespace urchin::cl {

/// A queue's commands that are not known to have ended. Each entry has the driver's event, so that
/// a USM free can wait for exactly the commands that were given the freed block.
class Backlog {
 public:
  struct Entry {
    cl_event event() const { return shared ? shared->event.get() : own.get(); }

    /// An entry has either a shared mark or its own event. The latter needs no allocation.
    MarkPtr shared;
    Owned<cl_event> own;
    /// The command's number in the queue's `Progress`.
    uint64_t number = 0;
    Epoch epoch = kNoEpoch;
    bool reachesAnything = false;
    bool mayPoll = false;
    bool prints = false;
    /// Whether the end of this command implies the end of all commands with lower numbers.
    bool coversEarlier = false;
    /// The entry has `addresses` items in `addresses_`. The first `possible` of them are values
    /// that only might be addresses.
    uint32_t possible = 0;
    uint32_t addresses = 0;
  };

  /// With `dropsPromptly`, each `add` queries the oldest commands. See
  /// `Quirks::releaseEventsPromptly`.
  explicit Backlog(bool dropsPromptly) : dropsPromptly_(dropsPromptly) {}

  /// Allocates room for an entry before the command is enqueued, so that `add` cannot fail. Either
  /// `add` or `cancel` must follow.
  [[gnu::always_inline]] void reserve(size_t addresses) {
    const std::lock_guard lock(lock_);
    if (spareEntries_ == 0 || spareAddresses_ < addresses) [[unlikely]]
      makeRoom(addresses);
    --spareEntries_;
    spareAddresses_ -= addresses;
  }
  void cancel(size_t reserved) {
    const std::lock_guard lock(lock_);
    ++spareEntries_;
    spareAddresses_ += reserved;
  }
  [[gnu::flatten]] void add(Entry&& entry, const MemoryReach& reach, size_t reserved) {
    const std::lock_guard lock(lock_);
    if (dropsPromptly_ && !entries_.empty()) dropOldestFinished();
    const size_t before = addresses_.size();
    if (reach.hasPossibleAddresses()) [[unlikely]]
      entry.possible = addPossible(reach);
    reach.forEachAddress([&](uintptr_t address) { addresses_.push_back(address); });
    entry.addresses = static_cast<uint32_t>(addresses_.size() - before);
    spareAddresses_ += reserved - entry.addresses;
    entries_.push_back(std::move(entry));
  }

  /// Drops the commands numbered up to `drained`, and others that are already known to be complete.
  /// It queries no status from the driver.
  void dropKnownFinished(uint64_t drained);
  /// Queries the driver and drops ended commands, newest first. Returns whether none is left.
  Result<bool> pollIsEmpty();

  /// Adds the commands that `work` does not have yet to it, each with a fence and its addresses.
  void handOver(PendingWork& work);
  bool isHandedOver() {
    const std::lock_guard lock(lock_);
    return handedOver_ == entries_.size();
  }

 private:
  void makeRoom(size_t addresses);
  [[gnu::noinline]] uint32_t addPossible(const MemoryReach& reach);
  [[gnu::noinline]] void dropOldestFinished();
  /// Queries the driver about the entries from `first` on, and drops those that have ended.
  void dropFinished(size_t first);
  template <class IsFinished>
  void dropIf(size_t first, IsFinished isFinished);

  bool dropsPromptly_;
  SpinLock lock_;
  std::vector<Entry> entries_;
  /// The addresses of all entries, in the entries' order.
  std::vector<uintptr_t> addresses_;
  /// Capacity that is neither used nor reserved.
  size_t spareEntries_ = 0;
  size_t spareAddresses_ = 0;
  /// How many entries, counted from the front, `handOver` has given to the context.
  size_t handedOver_ = 0;
};

}  // namespace urchin::cl
