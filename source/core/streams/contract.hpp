// The contract between core/streams and an adapter whose driver has only in-order streams, events
// and plain memory. The rules at the top of core/contract.hpp hold here too. Such an adapter passes
// WITH_STREAMS to `urchin_adapter`, and derives `Queue`, `Event` and `Mem` from `StreamQueue`,
// `StreamEvent` and `StreamMem`, which meet most of those classes' contracts. It defines no
// `Fence`.
#pragma once

#include "core/contract.hpp"
#include "core/streams/event.hpp"
#include "core/streams/mem.hpp"
#include "core/streams/queue.hpp"
#include "core/streams/region.hpp"
#include "core/streams/write_claims.hpp"

namespace urchin {

/// `Mark` is a point in a stream, and owns the driver's event for it. It may outlive its stream.
/// Its members enter their device's `Scope` themselves, if the driver needs that. A failure that
/// `isDeviceGone` tells the shared code that the mark will never be reached.
template <class Mark>
concept MarkContract = IsDefined<Mark> && requires(const Mark& mark) {
  /// The driver's event, as a pointer.
  reinterpret_cast<ur_native_handle_t>(mark.native());
  /// Whether the commands before it have ended. The host may not yet see what they wrote.
  { mark.isReached() } -> std::same_as<Result<bool>>;
  /// Whether they have ended and the host sees their writes. It and the destructor run under the
  /// locks that `FenceContract` names.
  { mark.isSettled() } -> std::same_as<Result<bool>>;
  /// Whether `isReached` now implies `isSettled`.
  { mark.settlesWhenReached() } -> std::same_as<bool>;
  /// As `isSettled`, on the thread that polls for events' callbacks.
  { mark.poll() } -> std::same_as<Result<bool>>;
  /// Blocks until it is settled.
  { mark.wait() } -> std::same_as<Status>;
  /// If false, `wait` is called even for a mark that is known to be reached, because only a wait
  /// makes the driver show a kernel's output.
  { Mark::kPollReplacesWait } -> std::same_as<const bool&>;
};

/// `Stream` runs commands in order. An in-order queue has one, and an out-of-order queue several.
/// The caller has entered the device's `Scope`, and may hold the lock of the queue's `Lanes`.
template <class Stream>
concept StreamContract =
    IsDefined<Stream> && requires(Stream& stream, Queue& queue, const MarkPtr& mark) {
      { Stream::open(queue) } -> std::same_as<Result<std::shared_ptr<Stream>>>;
      /// Makes all later commands wait for a mark.
      { stream.enqueueWait(mark) } -> std::same_as<Status>;
      /// A mark after all commands so far.
      { stream.mark() } -> std::same_as<Result<MarkPtr>>;
      /// The same for a call that is not about this queue, such as a free. It must not disturb a
      /// thread that uses the driver's stream. It may be null if the stream has had no command.
      { stream.fence() } -> std::same_as<Result<MarkPtr>>;
      /// Blocks until all commands so far have ended.
      { stream.synchronize() } -> std::same_as<Status>;
      { stream.isEmpty() } -> std::same_as<Result<bool>>;
      /// Runs, outside any `Scope`, when one of its events is seen to have ended. The stream may
      /// then let go of what it kept for earlier commands.
      { stream.noteProgress() } -> std::same_as<void>;
    } && requires {
      /// The most streams of an out-of-order queue. It is at least 2.
      { Stream::kMaxStreamsPerQueue } -> std::same_as<const size_t&>;
      /// An out-of-order queue asks the driver for an idle stream at most once in this many
      /// commands.
      { Stream::kCommandsBetweenIdleChecks } -> std::same_as<const uint64_t&>;
      /// Whether a stream can wait for another context's mark. If not, the adapter defines the hook
      /// `Event::makeGate`.
      { Stream::kWaitsAcrossContexts } -> std::same_as<const bool&>;
      /// Whether `fence` also covers what the application has enqueued through the driver.
      { Stream::kFencesNativeWork } -> std::same_as<const bool&>;
      /// Whether the application can record a stream's commands into a graph of its own.
      { Stream::kCanBeCaptured } -> std::same_as<const bool&>;
    };

/// `CommandEncoder` puts one command into a stream. One thread uses it, inside the device's
/// `Scope`, in this order: `enter`, `follow` for each wait, `start` if an event is wanted, the
/// work, and `finish`.
template <class CommandEncoder>
concept CommandEncoderContract =
    IsDefined<CommandEncoder> &&
    requires(CommandEncoder& encoder, Queue& queue, Stream& stream, const MarkPtr& mark,
             Timing* timing, bool isInstant, MarkPtr& end) {
      CommandEncoder(queue);
      { encoder.queue() } -> std::same_as<Queue&>;
      { encoder.enter(stream) } -> std::same_as<void>;
      { encoder.stream() } -> std::same_as<Stream&>;
      /// A member that the shared code fills, and that ends with this object.
      { encoder.claims() } -> std::same_as<WriteClaims&>;
      /// Makes the command wait for a mark.
      { encoder.follow(mark) } -> std::same_as<Status>;
      /// Prepares the command's event, so that no work runs if that fails. `timing` is null unless
      /// the command is timed. An instant has no work, so it starts when it ends.
      { encoder.start(timing, isInstant) } -> std::same_as<Status>;
      /// A mark after the waits and the work so far.
      { encoder.markHere() } -> std::same_as<Result<MarkPtr>>;
      /// If `start` was called, sets `end` to a mark after the command.
      { encoder.finish(end) } -> std::same_as<Status>;
    } &&
    // The work. Buffers have become addresses, and one command may make several of these calls.
    requires(CommandEncoder& encoder, uintptr_t to, uintptr_t from, size_t bytes,
             const CopyEndpoint& target, const CopyEndpoint& source, const ur_rect_region_t& region,
             std::string_view pattern, const std::function<void()>& function) {
      { encoder.copy(to, from, bytes) } -> std::same_as<Status>;
      /// The region's width is in bytes. `splitCopy` cuts it to a driver's limits.
      { encoder.copyRegion(target, source, region) } -> std::same_as<Status>;
      /// `Queue::canFill` has accepted the pattern.
      { encoder.fill(to, pattern, bytes) } -> std::same_as<Status>;
      /// Calls the function of a native command, which enqueues into the stream through the driver
      /// and may call back in.
      { encoder.runNative(function) } -> std::same_as<Status>;
    };

/// `Timing` is what the event of a timed command keeps.
template <class Timing>
concept TimingContract = IsDefined<Timing> && requires(Timing& timing, Device& device,
                                                       ur_profiling_info_t name, const Mark& end) {
  Timing(device);
  /// The mark of the command's start. It is null if the driver cannot say that one has started.
  { timing.start } -> std::convertible_to<MarkPtr>;
  /// A time in nanoseconds. For the start or the end, the command has been waited for.
  { timing.at(name, end) } -> std::same_as<Result<uint64_t>>;
};

/// `Image` is one device's storage of an image. The shared code keeps it until its users have
/// ended.
template <class Image>
concept ImageContract = IsDefined<Image> && requires(const Image& image, Context& context,
                                                     Device& device, const ImageShape& shape) {
  /// Fails for a format that the driver lacks.
  { Image::check(shape) } -> std::same_as<Status>;
  { Image::create(context, device, shape) } -> std::same_as<Result<std::shared_ptr<Image>>>;
  /// What the application gets as the image's native handle.
  { image.handle() } -> std::same_as<ur_native_handle_t>;
};

/// What core/streams needs of `Device`, besides `DeviceContract`.
template <class Device>
concept StreamDeviceContract =
    requires(Device& device, const Device& source, typename Device::Scope scope) {
      /// A `Scope` makes the device current on this thread until it is destroyed, for a driver that
      /// has such a notion. Scopes nest.
      requires std::default_initializable<typename Device::Scope>;
      { scope.enter(device) } -> std::same_as<Status>;
      /// Whether the device can copy straight from another's memory. If not, a buffer moves by the
      /// host.
      { device.copiesFrom(source) } -> std::same_as<bool>;
    };

/// What core/streams needs of `Context`, besides `ContextContract`.
template <class Context>
concept StreamContextContract = requires(Context& context) {
  /// Hook. Whether buffers lie in host memory, which a mapping needs no copy of; by default, no.
  { context.keepsBuffersOnHost() } -> std::same_as<bool>;
};

/// What core/streams needs of `Queue`. Of `QueueContract`, the adapter is left with `createNative`,
/// which calls `checkFlags`, the interop, `launch`, `canFill`, the hints, and every hook but
/// `runNative`. `flush` and `copy` become hooks: the first does nothing by default, and the second
/// uses `CommandEncoder::copy`. A command is a call of `submit`, from core/streams/submit.hpp.
template <class Queue>
concept StreamQueueContract = HandleClass<Queue, StreamQueue> &&
                              requires(Context& context, Device& device, ur_queue_flags_t flags) {
                                /// The shared code makes queues of its own, so the class inherits
                                /// the constructor.
                                Queue(context, device, flags);
                              };

/// What core/streams needs of `Event`. Of `EventContract`, the adapter is left with `adopt` and the
/// hook `makeGate`. `notifyAt` becomes a hook, whose default polls the mark on a thread.
template <class Event>
concept StreamEventContract = HandleClass<Event, StreamEvent> && requires(Event& event) {
  /// The shared code sets this for a timed command. It is `mutable` if `Timing::at` is not const.
  { event.timing } -> std::same_as<std::optional<Timing>&>;
};

/// What core/streams needs of `Mem`. Of `MemContract`, the adapter is left with `adoptImage`.
template <class Mem>
concept StreamMemContract =
    HandleClass<Mem, StreamMem> &&
    requires(Context& context, MemBase::Layout layout, Handles<Device> devices, void* host) {
      /// The class inherits the constructor of `StreamMem`.
      Mem(context, std::move(layout), devices, host);
    };

}  // namespace urchin
