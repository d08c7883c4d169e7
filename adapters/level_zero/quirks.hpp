// The faults and oddities that only some of Intel's GPUs or driver versions have. The table in
// docs/level-zero.md lists the same fields.
#pragma once

#include <cstdint>

#include "level_zero/newer_api.hpp"

namespace urchin::ze {

struct Quirks {
  /// Drivers before 1.3.32149. Some of them offer in-order lists, which do not yet work. We use
  /// none, so each command waits for an event of the command before it.
  bool avoidInOrderLists = false;

  /// Arc A-series, Meteor Lake, older GPUs, and any GPU whose driver gives no IP version. The host
  /// sees a kernel's writes only after a flush of the GPU's cache. An ordinary event is signalled
  /// after that flush, whereas a wait for a counter-based event would flush behind all later work.
  /// We use ordinary events, as Intel's adapter does, though they cost the host more and must be
  /// reset.
  bool avoidCounterEvents = false;

  /// Lunar Lake, and to be safe all later GPUs. A counter-based event is signalled while the
  /// command's writes are still in the GPU's cache. The driver flushes the cache in a wait, behind
  /// all that the engine has been given, and never in a query. Each stream with such events gets a
  /// `CacheFlusher`, and a profiling queue uses ordinary events.
  bool signalsBeforeFlush = false;

  /// Lunar Lake, and to be safe all later GPUs. A wait for an in-order list can return early if the
  /// list signals ordinary events. We make a list in-order only if its events are counter-based.
  bool inOrderListsNeedCounterEvents = false;

  /// Discrete GPUs from Arc B-series on. The driver submits a copy in two fifths less time if it
  /// may choose the engine, which Level Zero calls copy offload. We allow that in in-order lists,
  /// as Intel's adapter does, until the process has shared USM: see `Stream::mustAvoidOffload`.
  bool preferCopyOffload = false;
};

/// The quirks that depend on the driver alone, which a platform needs before it has any device.
Quirks quirksOfDriver(uint32_t driverVersion);

/// All the quirks of a root device. `ipVersion` is 0 if the driver does not give it.
Quirks findAndLogQuirks(uint32_t driverVersion, const ze_device_properties_t& device,
                        uint32_t ipVersion);

}  // namespace urchin::ze
