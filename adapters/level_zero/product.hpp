// What differs between Intel's GPUs in how commands are submitted and waited for.
#pragma once

#include <cstdint>

namespace urchin::ze {

/// The architecture and the release in an IP version.
constexpr uint32_t family(uint32_t major, uint32_t minor) { return major << 8 | minor; }
constexpr uint32_t familyOf(uint32_t ipVersion) { return ipVersion >> 14; }

struct Product {
  /// Whether commands signal counter-based events where the driver has them. Those cost the host
  /// less than ordinary ones, and are never reset.
  bool usesCounterEvents = false;
  /// Whether such an event is signalled with the command's writes still in the GPU's cache. The
  /// driver flushes it in a wait, behind all that the engine has been given, and never in a query.
  bool signalsBeforeFlush = false;
  /// Whether a list that signals ordinary events may be an in-order one.
  bool ordersOrdinaryEvents = true;
  /// Whether the driver chooses the engine for each copy in an in-order list, until the process has
  /// shared USM: see `Stream::needsDetour`.
  bool offloadsCopies = false;
};

/// `ipVersion` is 0 if the driver does not say.
constexpr Product productOf(uint32_t ipVersion, bool isIntegrated) {
  const uint32_t gpu = familyOf(ipVersion);
  // Ponte Vecchio needs no flush, so counter-based events have no drawback. As on Intel's adapter,
  // only copies across the bus take a copy engine.
  if (gpu == family(12, 60) || gpu == family(12, 61)) return {.usesCounterEvents = true};
  // Arc A-series, Meteor Lake and older GPUs need a flush. An ordinary event is signalled after
  // one, so a wait for it covers no later work. Intel's adapter uses those too.
  if (gpu < family(20, 0)) return {};
  // Arc B-series needs no flush. Intel's adapter leaves the engine of a copy to the driver, which
  // then takes two fifths less time to submit it.
  if (gpu < family(20, 4) && !isIntegrated)
    return {.usesCounterEvents = true, .offloadsCopies = true};
  // Lunar Lake needs a flush, but there a wait for an in-order list with ordinary events can return
  // early. Intel's adapter uses counter-based ones. These choices are safe for any later GPU.
  return {.usesCounterEvents = true,
          .signalsBeforeFlush = true,
          .ordersOrdinaryEvents = false,
          .offloadsCopies = !isIntegrated};
}

}  // namespace urchin::ze
