#pragma once

#include <ur_api.h>

#include "base/log/record.hpp"

namespace urchin {

/// How our loader and one of our adapters recognise each other. Before anything else, the loader
/// passes this to urGetAdapterProcAddrTable with `kVersion`, which other adapters refuse. Change
/// the version whenever this structure or `log::Record` changes.
struct AdapterLink {
  static constexpr auto kVersion = static_cast<ur_api_version_t>(0x55520005);

  /// Room for the table that an adapter writes if it does not look at the version.
  void* unused[16];

  /// Set by the adapter. During a logger callback, the record with the details that the callback's
  /// parameters have no room for.
  const log::Record* (*currentRecord)();

  /// Set by the adapter. Keeps a failure of the loader's for urAdapterGetLastError.
  void (*noteFailure)(const char* message);

  /// Set by the adapter. While on, it is slow to reuse the addresses of released objects.
  void (*quarantine)(bool on);

  /// Set by the adapter. Whether it has looked for devices and found none.
  bool (*foundNoDevice)();

  /// Set by the adapter. Gives as warnings the reasons for missing devices that were only info.
  void (*warnOfMissingDevices)();

  /// Set by the adapter. Finishes pending work as the main thread ends.
  void (*finishWork)() noexcept;

  /// Set by the loader. The adapter calls it, with no lock held, when it has found no device.
  /// Null if it is another adapter that asks.
  void (*onNoDevice)();
};

}  // namespace urchin
