// This folder serves a driver that offers in-order streams and events, and leaves the rest to its
// caller. The adapter defines the classes named here.
#pragma once

#include <memory>

#include "core/object/object.hpp"

namespace urchin {

/// A point in a stream. `isReached` and `isSettled` never block, and after the second the host also
/// sees what the commands wrote. `settlesWhenReached` says whether the two agree, and `poll` is the
/// second for the thread of callbacks. Unless `kPollReplacesWait`, `wait` is called even for a mark
/// that is known to be reached.
class Mark;
using MarkPtr = std::shared_ptr<Mark>;

/// Runs commands in order: `open`, `holdBack`, `mark`, `synchronize` and `isEmpty`. `fence` is a
/// mark for a call about something else, and `noteProgress` follows the end of an event.
/// `kCanBeCaptured` says whether the application can record a stream's commands in a graph,
/// `kFencesNativeWork` says whether a fence covers the application's own commands there, and
/// `kWaitsAcrossContexts` whether a stream can wait for a mark of another context. An
/// out-of-order queue looks for an idle stream at most once in `kChoicesBetweenQuestions` commands.
class Stream;

/// One command on its way into a stream: `follow` a mark, `start`, the work (`copy`, `copyRegion`,
/// `fill`, `runNative`), and `finish`. `markHere` gives a mark in between. It has `claims`.
class Step;

/// What a timed command keeps: `at`, and the mark of its `start` if it has one.
class Timing;

/// One device's storage of an image: `check`, `create` and `handle`.
class Image;

inline uintptr_t addressOf(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }
inline void* pointerTo(uintptr_t address) { return reinterpret_cast<void*>(address); }

template <class Native>
Status giveNative(Native native, ur_native_handle_t& handle) {
  handle = reinterpret_cast<ur_native_handle_t>(native);
  return {};
}

/// Whether a failure says that nothing will ever run again on the device.
inline bool isFinal(const Status& status) {
  return status.code() == UR_RESULT_ERROR_DEVICE_LOST ||
         status.code() == UR_RESULT_ERROR_UNINITIALIZED;
}

/// For what can have no caller to tell, such as a destructor.
inline void warnUnless(const Status& status) {
  if (!status.ok() && !isFinal(status))
    UR_LOG(adapterLog, Warning, "an object was not given back: {}", status.failure().message);
}

}  // namespace urchin
