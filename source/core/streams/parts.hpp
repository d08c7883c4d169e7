// core/streams builds queues, events and buffers for a driver that offers only in-order streams,
// events and plain memory. This header declares the classes that such an adapter defines, and
// core/streams/contract.hpp describes them.
#pragma once

#include <memory>

#include "core/object/object.hpp"

namespace urchin {

class Mark;
class Stream;
class CommandEncoder;
class Timing;
class Image;
using MarkPtr = std::shared_ptr<Mark>;

inline uintptr_t addressOf(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }
inline void* pointerTo(uintptr_t address) { return reinterpret_cast<void*>(address); }

/// Stores a driver's handle as a UR native handle.
template <class Native>
Status storeNativeHandle(Native native, ur_native_handle_t& handle) {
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
inline void warnIfReleaseFailed(const Status& status) {
  if (!status.ok() && !isDeviceGone(status))
    UR_LOG(adapterLog, Warning, "an object was not given back: {}", status.failure().message);
}

}  // namespace urchin
