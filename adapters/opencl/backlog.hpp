#pragma once

#include "core/queue/commands.hpp"
#include "core/queue/pending_work.hpp"
#include "opencl/mark.hpp"

namespace urchin::cl {

/// A queue's commands that are not known to have ended. Each has the driver's event, so that a free
/// can wait for exactly those that were given its block.
class Backlog {
 public:
  struct Entry {
    cl_event event() const { return shared ? shared->event.get() : own.get(); }

    /// It has one of these two. The second needs no memory.
    MarkPtr shared;
    Owned<cl_event> own;
    /// Its number in the queue's `Progress`.
    uint64_t number = 0;
    Epoch epoch = kNever;
    bool reachesAnything = false;
    bool mayPoll = false;
    bool prints = false;
    /// Whether all commands with lower numbers have ended once it has.
    bool coversEarlier = false;
    /// How many of its first addresses are only possible ones, and how many it has in all.
    uint32_t possible = 0;
    uint32_t addresses = 0;
  };

  /// `dropsPromptly` spends a query on each command, so that events go back one by one and not in
  /// batches. That saves Intel's CPU driver a quarter of a short launch's time, mostly in `malloc`.
  explicit Backlog(bool dropsPromptly) : dropsPromptly_(dropsPromptly) {}

  /// Makes room before the driver has the command. `add` or `cancel` must follow.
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
  [[gnu::flatten]] void add(Entry&& entry, const Reach& reach, size_t reserved) {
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

  /// Forgets the commands up to a number, and others whose end has been seen. It asks no driver.
  void dropKnownFinished(uint64_t drained);
  /// Asks the driver.
  Result<bool> pollIsEmpty();

  void handOver(PendingWork& work);
  bool isHandedOver() {
    const std::lock_guard lock(lock_);
    return handedOver_ == entries_.size();
  }

 private:
  void makeRoom(size_t addresses);
  [[gnu::noinline]] uint32_t addPossible(const Reach& reach);
  [[gnu::noinline]] void dropOldestFinished();
  /// Asks the driver about the entries from `first` on.
  void dropFinished(size_t first);
  template <class IsFinished>
  void dropIf(size_t first, IsFinished isFinished);

  bool dropsPromptly_;
  SpinLock lock_;
  std::vector<Entry> entries_;
  /// Those of each entry in turn.
  std::vector<uintptr_t> addresses_;
  /// Capacity that is neither used nor reserved.
  size_t spareEntries_ = 0;
  size_t spareAddresses_ = 0;
  /// How many of the first entries the context has.
  size_t handedOver_ = 0;
};

}  // namespace urchin::cl
