#pragma once

#include "core/queue.hpp"
#include "cuda/streams.hpp"

namespace urchin {

namespace cu {
/// What a command needs besides its wait list. In order, the first two hold anyway.
struct Order {
  bool followsEarlier = false;
  bool holdsLater = false;
  /// It is only a point in the queue, so it starts when it ends.
  bool isInstant = false;
  bool alwaysTimed = false;
};
}  // namespace cu

class Queue final : public QueueBase {
 public:
  Queue(Context& context, Device& device, ur_queue_flags_t flags);
  ~Queue();

  static Status create(Context& context, Device& device, const ur_queue_properties_t* properties,
                       Ref<Queue>& queue);
  static Status adopt(ur_native_handle_t handle, Context& context, Device* device,
                      const ur_queue_native_properties_t* properties, Ref<Queue>& queue);
  /// Inside a native command, it is that command's stream.
  Status exportNative(ur_queue_native_desc_t* desc, ur_native_handle_t& handle);

  /// The application may destroy a stream that it lent, though events still keep the queue.
  Status release();

  /// The driver starts every command by itself.
  static Status flush() { return {}; }
  Status drain();
  Result<std::shared_ptr<Fence>> fence();
  Status describe(ur_queue_info_t name, const Reply<ur_queue_info_t>& reply);

  /// Calls `work(stream)` with the device current, as one command. It is defined in submit.hpp.
  template <class Work>
  Status submit(Submission& submission, Work work, cu::Order order = {});

  /// With no wait list, both wait for all earlier commands. A barrier also holds back later ones.
  Status marker(Submission& submission);
  Status barrier(Submission& submission);
  Status timestamp(Submission& submission);
  Status runNative(ur_exp_enqueue_native_command_function_t function, void* data,
                   Handles<Mem> buffers,
                   const ur_exp_enqueue_native_command_properties_t* properties,
                   Submission& submission);
  static bool isInNativeCommand();
  Status launch(const Launch& launch, Submission& submission);

  // In transfers.cpp.
  Status copy(const Copy& copy, Submission& submission);
  Status copyRect(const RectCopy& copy, Submission& submission);
  Status copyImage(const ImageCopy& copy, Submission& submission);
  static bool canFill(const Fill& fill);
  Status fill(const Fill& fill, Submission& submission);
  static bool canCopyRows() { return true; }
  Status copyRows(const RowCopy& rows, Submission& submission);
  Status map(Mem& buffer, ur_map_flags_t flags, size_t offset, size_t size, void*& mapped,
             Submission& submission);
  Status unmap(Mem& mem, void* mapped, Submission& submission);

  // In hints.cpp.
  Status prefetch(const Prefetch& prefetch, Submission& submission);
  Status advise(const Advice& advice, Submission& submission);

 private:
  /// A command between its two halves.
  struct Pending {
    cu::Order order;
    cu::Lane* lane = nullptr;
    Ref<Event> event;
    /// What a barrier has waited for.
    std::unique_ptr<cu::Streams::Counts> joined;
  };

  Result<bool> isEmpty();
  void leaveWorkBehind();
  Status begin(const Submission& submission, Pending& pending);
  Status end(Submission& submission, Pending& pending, Progress::Ticket ticket, Status status);

  cu::Streams streams_;
  bool borrowed_ = false;
};

}  // namespace urchin
