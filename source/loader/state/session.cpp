#include "loader/state/session.hpp"

#include <utility>

#include "base/os/forever.hpp"
#include "loader/state/loader_log.hpp"
#include "loader/state/route.hpp"

namespace urchin::loader {

LoaderState& loaderState() { return forever<LoaderState>(); }

std::vector<std::string> takeLoadFailures() {
  auto& state = loaderState();
  const std::lock_guard lock(state.mutex);
  return state.session ? std::exchange(state.session->loadFailures, {})
                       : std::vector<std::string>();
}

std::string currentSelector() {
  auto& state = loaderState();
  const std::lock_guard lock(state.mutex);
  return state.session ? state.session->reader.find(declared::deviceSelector).value : "";
}

void configureLogsIfUninitialized() noexcept try {
  if (route != Route::Uninitialized) return;
  auto& state = loaderState();
  const std::lock_guard lock(state.mutex);
  if (state.session) return;
  // Complaints about the settings are dropped here. urLoaderInit reads them again and logs them.
  SettingsReader reader;
  configureLogs(Settings(reader), reader);
} catch (...) {
  // There is no memory; the logs stay as they were.
}

}  // namespace urchin::loader
