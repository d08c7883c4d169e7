// Tracks which unfinished commands may touch which memory, so that a free knows what to wait for.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "base/swept_list.hpp"

namespace urchin {

/// A point in a queue that the host can poll or wait for. The adapter, or core/streams, defines it.
/// Unlike an event, a fence has no handle and keeps no queue or context alive.
class Fence;
using Fences = std::vector<std::shared_ptr<Fence>>;

/// A context's logical time, which advances at each allocation and free. A command can only have
/// been given memory that was allocated no later than the epoch in which it was submitted.
using Epoch = uint64_t;
inline constexpr Epoch kNoEpoch = 0;

/// An address that a command was given, as a kernel argument or as the source or destination of a
/// copy or fill, with the epoch of that command.
struct Mention {
  uintptr_t address;
  Epoch epoch;
};

/// A pseudo-address that stands for the storage of every buffer, since a launch may move a buffer.
inline constexpr uintptr_t kAnyBuffer = 1;

/// The unfinished commands of all of a context's queues, indexed by the memory that they may touch.
/// A queue keeps its own record of new commands, and hands it over (`handOver`) when a free or the
/// exit needs it, when the record is full, or when the queue is destroyed. So only the first
/// command after a hand-over takes a lock that queues share.
class PendingWork {
 public:
  PendingWork();

  Epoch now() const { return epoch_.load(std::memory_order_relaxed); }
  /// Starts the next epoch and returns it. The caller holds the lock of the context's `Usm`.
  Epoch advance() {
    const Epoch next = now() + 1;
    epoch_.store(next, std::memory_order_relaxed);
    return next;
  }

  /// Adds one or more commands, all of which have ended once `fence` has. If some of them can touch
  /// memory that they do not mention, `latestIndirectEpoch` is the epoch of the latest of those,
  /// and otherwise `kNoEpoch`.
  ///
  /// The first `distant` mentions are distant: either they may not be addresses at all, or
  /// unrelated work of any length may lie between their commands and the fence. A distant mention
  /// delays the reuse of a block, but a free never waits for it.
  void add(std::shared_ptr<Fence> fence, std::span<const Mention> mentions,
           Epoch latestIndirectEpoch, size_t distant = 0);

  bool empty() const { return empty_; }
  /// Forgets commands that have finished. If any is unfinished, some may be left for a later call.
  void dropFinished();

  /// Asks the driver about every command, forgets the finished ones, and counts the rest.
  size_t countUnfinished();

  struct Users {
    /// Fences just behind a command that was given a part of the range. A free may wait for them.
    Fences certain;
    /// Fences of distant mentions, and of commands that were given only the address just past the
    /// range.
    Fences possible;
  };
  /// The fences of the commands that mentioned a range in the epoch `allocated` or later.
  Users findUsersOfRange(uintptr_t start, size_t size, Epoch allocated);
  /// The fence of the latest unfinished command, from epoch `first` to `last`, that can touch any
  /// memory, or null. If there is none and `orBuffers` is set, commands that mention `kAnyBuffer`
  /// count too.
  std::shared_ptr<Fence> latestReachingAnyMemory(Epoch first, Epoch last, bool orBuffers);
  bool anyOf(const std::function<bool(const Fence&)>& test);

 private:
  struct Command;
  using Commands = SweptList<Command>;
  using ByEpoch = std::multimap<Epoch, std::list<Command>::iterator>;
  struct Use {
    Epoch epoch;
    std::list<Command>::iterator command;
    bool isDistant;
  };
  using ByAddress = std::multimap<uintptr_t, Use>;

  /// Many distant mentions. Their commands often end before any free, so they are not indexed one
  /// by one, and are sorted only when a free needs them.
  struct Batch {
    bool has(uintptr_t start, size_t size, Epoch allocated);

    std::list<Command>::iterator command;
    std::vector<Mention> mentions;
    bool isSorted = false;
  };
  using Batches = std::list<Batch>;

  struct Command {
    std::shared_ptr<Fence> fence;
    /// The command's entries in the indexes. Each of the first three is `end()` if it has none.
    ByEpoch::iterator reaching;
    ByEpoch::iterator withBuffers;
    Batches::iterator batch;
    std::vector<ByAddress::iterator> mentions;
  };

  bool dropIfFinished(Commands::Iterator command);
  void drop(Commands::Iterator command);

  std::atomic<Epoch> epoch_;
  std::atomic<bool> empty_ = true;
  std::mutex mutex_;
  Commands commands_;
  ByEpoch reaching_;
  ByEpoch withBuffers_;
  ByAddress mentions_;
  Batches batches_;
};

}  // namespace urchin
