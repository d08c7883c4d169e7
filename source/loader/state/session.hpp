// What the loader keeps between urLoaderInit and urLoaderTearDown.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/settings/settings.hpp"
#include "loader/state/adapter.hpp"

namespace urchin::loader {

/// Lasts from the outermost urLoaderInit to the last urLoaderTearDown.
struct Session {
  SettingsReader reader;
  Settings settings{reader};
  /// In the order of discovery. An adapter that fails to start is removed.
  std::vector<Adapter*> adapters;
  std::vector<std::string> loadFailures;
  /// How many of `adapters` have started.
  size_t runningCount = 0;
  /// True while the adapters are being started, and afterwards.
  bool startRequested = false;
};

struct LoaderState {
  /// Guards the other members. It is recursive, because an adapter may log as it starts or stops,
  /// and the application's logger callback may call the loader.
  std::recursive_mutex mutex;
  /// How many urLoaderInit calls have not been undone.
  uint32_t initCount = 0;
  bool mocking = false;
  std::optional<Session> session;
};

LoaderState& loaderState();

/// Returns, and forgets, each adapter that the search found and could not load, with the reason.
std::vector<std::string> takeLoadFailures();

/// ONEAPI_DEVICE_SELECTOR from the environment as it is now, or else from the config file as it was
/// at initialisation.
std::string currentSelector();

/// Lets a call that fails before urLoaderInit be logged as the settings ask.
void configureLogsIfUninitialized() noexcept;

}  // namespace urchin::loader
