#pragma once

#include <functional>

#include "core/object/registry.hpp"
#include "core/queue/queue.hpp"
#include "core/queue/queue_set.hpp"
#include "opencl/backlog.hpp"
#include "opencl/extensions.hpp"
#include "opencl/lanes.hpp"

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
  Queue(Context& context, Device& device, ur_queue_flags_t flags, bool inOrder, bool hasLanes,
        cl::Owned<cl_command_queue> native);
  ~Queue();

  static Status create(Context& context, Device& device, const ur_queue_properties_t* properties,
                       Ref<Queue>& queue);
  static Status adopt(ur_native_handle_t handle, Context& context, Device* device,
                      const ur_queue_native_properties_t* properties, Ref<Queue>& queue);
  Status exportNative(ur_queue_native_desc_t* desc, ur_native_handle_t& handle);

  Status flush() const { return CL_CALL(clFlush, native()); }
  /// In a context of several devices, Intel's CPU driver lets a map or a marker overtake a kernel
  /// whose buffer it has to move. Only a marker that lists that kernel's event stays behind it.
  bool mapsOvertake() const { return mapsOvertake_; }
  Status drain();
  Result<cl::Owned<cl_command_queue>> createLane() const;
  /// Null if it is one of the driver's queues.
  cl::Lanes* lanes() const { return lanes_.get(); }
  /// Intel's CPU driver would wait at the child's exit for each queue that is not released.
  void releaseInChild();
  /// A worker of the parent's may still have been inside an idle queue, which would then never run
  /// a command again. So this replaces the driver's queues, unless the application has one.
  Status renewInChild();

  Result<std::shared_ptr<Fence>> fence();
  /// After the commands that have touched memory since an epoch, or after all.
  Result<std::shared_ptr<Fence>> fenceSince(Epoch epoch);
  /// After what the application has enqueued through the driver. Null if that has finished.
  Result<std::shared_ptr<Fence>> fenceNativeWork();
  Status handOver(PendingWork& work);
  bool isHandedOver() { return backlog_.isHandedOver(); }
  void dropFinishedCommands() {
    backlog_.dropKnownFinished(progress().drained());
    if (lanes_) lanes_->dropKnownFinished();
  }
  Status describe(ur_queue_info_t name, const Reply<ur_queue_info_t>& reply);

  /// With no wait list, both wait for all earlier commands. A barrier also holds back later ones.
  Status marker(Submission& submission);
  Status barrier(Submission& submission);
  /// Waits for its wait list and for `fence`, which may be null.
  Status markerBehind(const Fence* fence, Submission& submission, bool blocksLater);
  Status launch(const Launch& launch, Submission& submission);
  Status runOnHost(std::unique_ptr<HostTask> task, Submission& submission);
  struct GateOpener {
    void operator()(cl_event gate) const;
  };
  /// Intel's CPU driver takes longer over launches if its worker runs them as they come.
  std::unique_ptr<_cl_event, GateOpener> gatherLaunches(size_t count);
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

  /// Runs a command on another native queue as if it were on this one, and returns its event there.
  /// `enqueue` is given an event to wait for, and sets `end`.
  Result<Ref<Event>> runOnOtherQueue(
      Submission& submission, cl_command_queue other,
      const std::function<Status(const cl_event* start, cl_event* end)>& enqueue);

 private:
  // In peer_copy.cpp.
  /// The owner of device USM that lies on another GPU, or null.
  Device* peerOwnerOf(const Address& address);
  Status copyThroughHost(const Copy& copy, Submission& submission);

  // In svm_staging.cpp.
  /// Whether one end is a buffer or an image, and the other is coarse-grained SVM.
  bool needsStaging(const Address& to, const Address& from);
  Status stage(const Copy& copy, Submission& submission);
  Status stage(const RectCopy& copy, Submission& submission);
  Status stage(const ImageCopy& copy, Submission& submission);

  // In decoy.cpp.
  /// Null if the driver needs none, or will not make it.
  cl_mem scratchBuffer();
  /// These follow a command that has been accepted, so they report no failure.
  void resetFillKernels(cl_command_queue queue);
  void resetCopyKernels(cl_command_queue queue);

  Status launchWithSvmList(const Launch& launch, Submission& submission);
  /// `kIsPlain` promises that there are no lanes, no waits and no blocking.
  template <bool kIsPlain = false, class Enqueue>
  Status submit(Submission& submission, Enqueue enqueue, const cl::Order& order = {});
  /// As `submit`, for the commonest commands.
  template <class Enqueue>
  Status submitOften(Submission& submission, Enqueue enqueue);
  /// For a driver's call that cannot block by itself.
  template <class Enqueue>
  Status submitAndWait(Submission& submission, Enqueue enqueue, const cl::Order& order = {});
  Status prepareWaits(Submission& submission, const cl::Order& order, cl::WaitList& natives);
  Result<bool> pollIsEmpty();
  Result<bool> probeNativeWork();
  Status transferWorkToContext();
  /// The driver's queue in which the application's own commands are.
  cl_command_queue exported() const { return lanes_ ? lanes_->exported() : native(); }
  Status addEndOfExported(Fence& fence) const;

  const cl::Extensions& extensions_;
  bool usesSvm_;
  bool mapsOvertake_;
  bool imported_ = false;
  std::unique_ptr<cl::Lanes> lanes_;
  cl::Backlog backlog_;
  std::shared_ptr<cl::FinishCounts> finishes_ = std::make_shared<cl::FinishCounts>();
  std::mutex mutex_;
  /// A profiling queue for the timestamps of one that has no profiling.
  cl::Owned<cl_command_queue> profilingQueue_;
  /// The latest marker that was found behind the application's own commands.
  cl::Owned<cl_event> probeMarker_;
  cl::Owned<cl_mem> scratchBuffer_;
  std::optional<Registration<Queue>> registration_;
};

}  // namespace urchin
