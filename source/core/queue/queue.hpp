// What the queues of all adapters share: their progress, fences and queries.
#pragma once

#include <variant>

#include "base/os/free_list.hpp"
#include "core/queue/commands.hpp"
#include "core/queue/progress.hpp"
#include "core/queue/queue_set.hpp"

namespace urchin {

class HostTask;

class QueueBase : public Object<Queue, ur_queue_handle_t> {
 public:
  /// `flags` are only reported back to the application. `inOrder` is what the driver really does.
  QueueBase(Context& context, Device& device, ur_queue_flags_t flags, bool inOrder);
  ~QueueBase();

  static Status create(Context& context, Device& device, const ur_queue_properties_t* properties,
                       Ref<Queue>& queue);

  Context& context() const { return *context_; }
  Device& device() const { return *device_; }
  ur_queue_flags_t flags() const { return flags_; }
  bool inOrder() const { return inOrder_; }
  /// A number that, unlike the queue's address, is never reused.
  uint64_t id() const { return id_; }
  /// The epoch of a command that is being submitted.
  Epoch now() const { return queues_.work().now(); }
  /// Whether the queue had work pending when this process was forked, which makes it unusable.
  bool isLostToFork() const { return isLostToFork_; }
  Progress& progress() { return progress_; }
  /// Records that a wait or a query has shown a ticket's command to be done.
  void noteDone(Progress::Ticket ticket);
  /// Memory of destroyed events, kept for new ones.
  auto& spareEvents() { return spareEvents_; }

  /// The last release also flushes pending work, because events may keep the queue alive for long.
  Status release();
  Status finish();
  /// Waits for all commands without throwing, as a destructor needs. False if the driver failed.
  bool drainQuietly() noexcept;
  /// A fence after all commands so far. The previous fence is reused if no command has come since,
  /// because on PoCL each pending marker of an out-of-order queue slows all the others.
  Result<std::shared_ptr<Fence>> sharedFence();
  Status query(ur_queue_info_t name, const Reply<ur_queue_info_t>& reply);

 protected:
  // The defaults of the hooks. core/contract.hpp says what each is for.
  Status runOnHost(std::unique_ptr<HostTask> task, Submission& submission);
  static void releaseInChild() {}
  static Status renewInChild() { return {}; }
  static void dropFinishedCommands() {}
  Status runNative(ur_exp_enqueue_native_command_function_t function, void* data,
                   Handles<Mem> buffers,
                   const ur_exp_enqueue_native_command_properties_t* properties,
                   Submission& submission);
  static std::monostate batchLaunches(size_t) { return {}; }

  /// Call this after each command that `handOver` has yet to pass to the context's `PendingWork`.
  void noteNewWork() {
    if (!newWorkLink_.isListed) [[unlikely]]
      queues_.noteNewWork(newWorkLink_);
  }
  /// Call this once the application has the native queue, and so can enqueue commands unseen. If
  /// `canFence`, a free calls `fenceNativeWork` to cover those commands.
  void markExposed(bool canFence);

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
  FreeList<void*, 64> spareEvents_;
  SpinLock fenceLock_;
  std::weak_ptr<Fence> fence_;
  uint64_t enqueuedAtFence_ = 0;
};

}  // namespace urchin
