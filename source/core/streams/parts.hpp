// core/streams builds queues, events and buffers for a driver that offers only in-order streams,
// events and plain memory. This header lists the classes that such an adapter defines.
#pragma once

#include <memory>

#include "core/object/object.hpp"

namespace urchin {

/// A point in one stream, backed by one of the driver's events.
/// - `isReached`: whether the commands before the mark have ended. It never blocks.
/// - `isSettled`: whether the host also sees what they wrote. It never blocks.
/// - `settlesWhenReached`: whether those two always agree.
/// - `poll`: `isSettled`, as called on the thread that delivers callbacks.
/// - `wait`: blocks until the mark is settled.
/// - `kPollReplacesWait`: if false, `wait` is called even for a mark that is known to be reached.
class Mark;
using MarkPtr = std::shared_ptr<Mark>;

/// The driver's in-order queue of commands.
/// - `open`: creates a stream for a queue.
/// - `holdBack`: makes later commands wait for a mark.
/// - `mark`: records a mark at the current end.
/// - `fence`: like `mark`, for a call that is not itself a command of this stream, such as a free.
///   It may give null if there is nothing to wait for.
/// - `synchronize` and `isEmpty`: wait for all commands, or ask whether they have ended.
/// - `noteProgress`: called when one of the stream's events is found to have ended.
/// - `kMostInAQueue`: the number of lanes of an out-of-order queue.
/// - `kChoicesBetweenQuestions`: an out-of-order queue polls the driver for an idle stream at most
///   once in this many commands.
/// - `kCanBeCaptured`: whether the application can record a stream's commands in a graph.
/// - `kFencesNativeWork`: whether a fence covers commands that the application enqueued natively.
/// - `kWaitsAcrossContexts`: whether a stream can wait for a mark of another context.
class Stream;

/// Encodes one command into a stream. Core calls `enter` with the stream, `follow` for each mark to
/// wait for, `start` if the command has an event, the work (`copy`, `copyRegion`, `fill` or
/// `runNative`), and `finish`. `markHere` records a mark in between, and `claims` gives the
/// command's `WriteClaims`.
class Step;

/// The profiling state of a command: `at` gives a time, and `start` is its start mark, if any.
class Timing;

/// One device's storage of an image: `check`, `create` and `handle`.
class Image;

inline uintptr_t addressOf(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }
inline void* pointerTo(uintptr_t address) { return reinterpret_cast<void*>(address); }

/// Stores a driver's handle as a UR native handle.
template <class Native>
Status giveNative(Native native, ur_native_handle_t& handle) {
  handle = reinterpret_cast<ur_native_handle_t>(native);
  return {};
}

/// Whether a failure says that nothing will ever run again on the device.
inline bool isDeviceGone(const Status& status) {
  return status.code() == UR_RESULT_ERROR_DEVICE_LOST ||
         status.code() == UR_RESULT_ERROR_UNINITIALIZED;
}

/// Logs a failed release as a warning, where there is no caller to return it to, as in a
/// destructor.
inline void warnUnless(const Status& status) {
  if (!status.ok() && !isDeviceGone(status))
    UR_LOG(adapterLog, Warning, "an object was not given back: {}", status.failure().message);
}

}  // namespace urchin
