// The private interface between Urchin's loader and Urchin's adapters.
#pragma once

#include <ur_api.h>

#include <optional>

#include "base/log/record.hpp"
#include "base/os/library.hpp"

namespace urchin {

/// The functions that our loader and one of our adapters offer each other beyond the public API.
/// The loader passes this structure to urGetAdapterProcAddrTable with the version `kVersion`. The
/// adapter fills in every member but `onNoDevice`.
struct AdapterLink {
  /// Change it whenever this structure or `log::Record` changes.
  static constexpr auto kVersion = static_cast<ur_api_version_t>(0x55520006);

  /// During a logger callback, returns the record being logged. The record has the exact level and
  /// the source line, for which the callback has no parameters.
  const log::Record* (*currentRecord)();

  /// Keeps a failure of the loader's for urAdapterGetLastError.
  void (*noteFailure)(const char* message);

  /// While this is on, the adapter delays reusing the addresses of released objects, so that
  /// lifetime validation can recognise a stale handle.
  void (*quarantine)(bool on);

  /// Whether the adapter has looked for devices and found none.
  bool (*foundNoDevice)();

  /// Logs again, as warnings, the reasons for missing devices that were logged only as info.
  void (*warnOfMissingDevices)();

  /// Finishes the adapter's pending work. It is called as the main thread ends.
  void (*finishWork)() noexcept;

  /// Set by the loader. The adapter calls it, with no lock held, when it has found no device. It is
  /// null if the link is made by another adapter.
  void (*onNoDevice)();
};

/// Makes the link to an adapter library. Nothing if the library is not Urchin's, or is from a
/// version of Urchin with another link. Throws `std::bad_alloc` if the adapter has no memory.
std::optional<AdapterLink> linkToAdapter(const Library& adapter, void (*onNoDevice)() = nullptr);

}  // namespace urchin
