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

/// The adapter's mark of a point in a queue. Unlike an event, it holds no object alive.
class Fence;
using Fences = std::vector<std::shared_ptr<Fence>>;

/// A context's logical time, which moves at each allocation and free. A command can only have been
/// given memory that was allocated no later than the epoch in which it was submitted.
using Epoch = uint64_t;
inline constexpr Epoch kNever = 0;

/// An address that a command was given, as a kernel argument or as an end of a copy or fill.
struct Mention {
  uintptr_t address;
  Epoch epoch;
};

/// Stands for the blocks in which buffers keep their contents, which a launch may move.
inline constexpr uintptr_t kAnyBuffer = 1;

/// The unfinished commands of all a context's queues, indexed by what they may touch. Queues hand
/// their commands over only when a free needs to know, so submitting one takes no shared lock.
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

  /// `fence` follows one command or several. If some can reach memory that they do not mention,
  /// `reachesAnything` is the epoch of the latest such command.
  /// The first `distant` mentions are uncertain, or unrelated work may separate their commands from
  /// the fence.
  void add(std::shared_ptr<Fence> fence, std::span<const Mention> mentions, Epoch reachesAnything,
           size_t distant = 0);

  bool empty() const { return empty_; }
  /// Forgets commands that have finished. If any is unfinished, some may be left for a later call.
  void dropFinished();

  /// Asks the driver about each.
  size_t countUnfinished();

  struct Users {
    /// These end with a command that was given a part of the range, so a free may wait for them.
    Fences certain;
    /// These are distant, or were given only the address after the range.
    Fences possible;
  };
  /// The commands since `allocated` that mentioned a range.
  Users mentioning(uintptr_t start, size_t size, Epoch allocated);
  /// The latest unfinished command of those epochs that can reach anything, or null. If there is
  /// none, `orBuffers` looks among those that mention `kAnyBuffer`.
  std::shared_ptr<Fence> latestReaching(Epoch first, Epoch last, bool orBuffers);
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
    /// Its entries in the indexes. The first three are the end if it has none there.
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
