#pragma once

#include <functional>

#include "core/queue.hpp"
#include "core/queue_set.hpp"
#include "core/registry.hpp"
#include "opencl/extensions.hpp"
#include "opencl/fence.hpp"

namespace urchin {

namespace cl {
inline constexpr Pair<ur_queue_flag_t> kQueueFlags[] = {
    {UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE},
    {UR_QUEUE_FLAG_PROFILING_ENABLE, CL_QUEUE_PROFILING_ENABLE},
    {UR_QUEUE_FLAG_ON_DEVICE, CL_QUEUE_ON_DEVICE},
    {UR_QUEUE_FLAG_ON_DEVICE_DEFAULT, CL_QUEUE_ON_DEVICE_DEFAULT},
};
}  // namespace cl

class Queue final : public QueueBase, public cl::Wraps<cl_command_queue> {
 public:
  Queue(Context& context, Device& device, ur_queue_flags_t flags, bool inOrder,
        cl::Owned<cl_command_queue> native);
  ~Queue();

  static Status create(Context& context, Device& device, const ur_queue_properties_t* properties,
                       Ref<Queue>& queue);
  static Status adopt(ur_native_handle_t handle, Context& context, Device* device,
                      const ur_queue_native_properties_t* properties, Ref<Queue>& queue);
  Status exportNative(ur_queue_native_desc_t* desc, ur_native_handle_t& handle);

  Status flush() const { return CL_CALL(clFlush, native()); }
  /// An out-of-order queue of Intel's CPU driver, which crashes if two threads enqueue at once.
  bool isFragile() const { return fragile_; }
  Status drain();
  Result<std::shared_ptr<Fence>> fence();
  Status describe(ur_queue_info_t name, const Reply<ur_queue_info_t>& reply);

  /// With no wait list, both wait for all earlier commands. A barrier also holds back later ones.
  Status marker(Submission& submission);
  Status barrier(Submission& submission);
  Status launch(const Launch& launch, Submission& submission);
  Status runOnHost(std::unique_ptr<HostTask> task, Submission& submission);
  struct OpenGate {
    void operator()(cl_event gate) const;
  };
  /// Intel's CPU driver takes longer over launches if its worker runs them as they come.
  std::unique_ptr<_cl_event, OpenGate> gatherLaunches(size_t count);
  Status copy(const Copy& copy, Submission& submission);
  Status copyRect(const RectCopy& copy, Submission& submission);
  Status copyImage(const ImageCopy& copy, Submission& submission);
  static bool canFill(const Fill& fill);
  Status fill(const Fill& fill, Submission& submission);
  Status map(Mem& buffer, ur_map_flags_t flags, size_t offset, size_t size, void*& mapped,
             Submission& submission);
  Status unmap(Mem& mem, void* mapped, Submission& submission);
  bool canCopyRows() const;
  Status copyRows(const RowCopy& rows, Submission& submission);
  Status prefetch(const Prefetch& prefetch, Submission& submission);
  Status advise(const Advice& advice, Submission& submission);
  Status timestamp(Submission& submission);

  /// Runs a command on another native queue as if it were on this one. `enqueue` is given an event
  /// to wait for, and sets `end`.
  Status detour(Submission& submission, cl_command_queue other, cl::Owned<cl_event>& end,
                const std::function<Status(const cl_event* start)>& enqueue);

 private:
  template <class Enqueue>
  Status submit(Submission& submission, Enqueue enqueue, bool followsEarlier = false);
  /// For a driver's call that cannot block by itself.
  template <class Enqueue>
  Status submitAndWait(Submission& submission, Enqueue enqueue, bool followsEarlier = false);
  Result<bool> isEmpty();
  void retire();
  std::unique_lock<SpinLock> guard() {
    return fragile_ ? std::unique_lock(enqueueing_) : std::unique_lock<SpinLock>();
  }

  const cl::Extensions& extensions_;
  bool usesSvm_;
  bool fragile_;
  bool imported_ = false;
  SpinLock enqueueing_;
  std::shared_ptr<cl::Finishes> finishes_ = std::make_shared<cl::Finishes>();
  std::mutex mutex_;
  /// A profiling queue for the timestamps of one that has no profiling.
  cl::Owned<cl_command_queue> timer_;
  /// The marker by which emptiness was last judged.
  cl::Owned<cl_event> probe_;
  Progress::Ticket probeTicket_;
  Registration<Queue> registration_;
};

}  // namespace urchin
