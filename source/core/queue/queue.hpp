#pragma once

#include <variant>

#include "base/os/shelf.hpp"
#include "core/queue/commands.hpp"
#include "core/queue/progress.hpp"
#include "core/queue/queue_set.hpp"

namespace urchin {

class HostTask;

class QueueBase : public Object<Queue, ur_queue_handle_t> {
 public:
  /// `flags` read back as given; `inOrder` is what the driver really does.
  QueueBase(Context& context, Device& device, ur_queue_flags_t flags, bool inOrder);
  ~QueueBase();

  Context& context() const { return *context_; }
  Device& device() const { return *device_; }
  ur_queue_flags_t flags() const { return flags_; }
  bool inOrder() const { return inOrder_; }
  /// Unlike the address, it is never used again.
  uint64_t id() const { return id_; }
  /// The epoch of a command that is being submitted.
  Epoch now() const { return queues_.work().now(); }
  /// Whether it had work pending when this process was forked.
  bool isLostToFork() const { return isLostToFork_; }
  /// A forked child calls the first for such a queue, which is never destroyed, and the second for
  /// each other. An adapter whose driver survives a fork hides them.
  static void releaseInChild() {}
  static Status renewInChild() { return {}; }
  Progress& progress() { return progress_; }
  /// For what a wait or a query has shown.
  void noteDone(Progress::Ticket ticket);
  /// An adapter hides this if it keeps something for each command.
  static void dropFinishedCommands() {}
  /// The storage of events that have gone.
  auto& spareEvents() { return spareEvents_; }

  /// Sends pending work on its way, since events may keep the queue long after this.
  Status release();
  Status finish();
  /// For a destructor. False if the driver failed.
  bool drainQuietly() noexcept;
  /// After all that the queue has been given. It is the previous one if nothing has come since: on
  /// PoCL each pending marker of an out-of-order queue slows all the others.
  Result<std::shared_ptr<Fence>> sharedFence();
  /// Orders what the application enqueues through the driver like one command.
  Status runNative(ur_exp_enqueue_native_command_function_t function, void* data,
                   Handles<Mem> buffers,
                   const ur_exp_enqueue_native_command_properties_t* properties,
                   Submission& submission);
  /// Comes before a run of launches. An adapter may hide it, and start them when its result goes.
  static std::monostate gatherLaunches(size_t) { return {}; }
  Status query(ur_queue_info_t name, const Reply<ur_queue_info_t>& reply);

 protected:
  /// Follows each command that `handOver` has yet to pass on.
  void noteNewWork() {
    if (!newWorkLink_.isListed) [[unlikely]]
      queues_.noteNewWork(newWorkLink_);
  }
  /// The application has the driver's queue, and can enqueue unseen. If `canFence`, a free asks
  /// `fenceNativeWork` about that.
  void loseTrack(bool canFence);

 private:
  friend class QueueSet;

  Ref<Context> context_;
  Ref<Device> device_;
  QueueSet& queues_;
  ur_queue_flags_t flags_;
  bool inOrder_;
  bool isLostToFork_ = false;
  uint64_t id_;
  Progress progress_;
  QueueLink newWorkLink_{*this};
  QueueLink exposedLink_{*this};
  Shelf<void*, 64> spareEvents_;
  SpinLock fenceLock_;
  std::weak_ptr<Fence> fence_;
  uint64_t fenced_ = 0;
};

}  // namespace urchin
