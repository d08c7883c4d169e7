#include "loader/lifecycle.hpp"

#include <mutex>
#include <optional>

#include "base/installation/sycl_environment.hpp"
#include "base/on_exit.hpp"
#include "base/os/forks.hpp"
#include "base/settings/settings.hpp"
#include "loader/adapter.hpp"
#include "loader/config.hpp"
#include "loader/discovery.hpp"
#include "loader/dispatch.hpp"
#include "loader/implemented.hpp"
#include "loader/selection_check.hpp"
#include "loader/sink.hpp"

namespace urchin::loader {
namespace {

/// What lasts from the outermost urLoaderInit to the last urLoaderTearDown.
struct Run {
  SettingsReader reader;
  Settings settings{reader};
  std::vector<Adapter*> adapters;
  std::vector<std::string> loadFailures;
  /// How many of them have started, and whether that is over.
  size_t running = 0;
  bool started = false;
};

struct Lifecycle {
  // Recursive, because an adapter that is starting or stopping may log.
  std::recursive_mutex mutex;
  uint32_t depth = 0;
  bool mocking = false;
  std::optional<Run> run;
};

struct CurrentLayers {
  std::mutex mutex;
  std::shared_ptr<const layers::Stack> stack;
};

void setLayers(std::shared_ptr<const layers::Stack> stack) {
  {
    const std::lock_guard lock(foreverAcrossForks<CurrentLayers>().mutex);
    foreverAcrossForks<CurrentLayers>().stack = std::move(stack);
  }
  refreshTaps();
}

void start(Run& run, const LoaderChoices& choices) {
  prepareUnwinder();
  configureLogs(run.settings, run.reader);
  const auto stack =
      std::make_shared<layers::Stack>(run.settings, run.reader, choices.layers, choices.locator);
  setLayers(stack);
  if (adaptersAreForcedByUs()) run.settings.forceLoad.clear();
  run.adapters = choices.mocking ? std::vector{Adapter::mock()}
                                 : discoverAdapters(run.settings, run.reader, run.loadFailures);
  loaderLog.writeComplaints(run.reader);
  setRoute(stack->empty() ? Route::Direct : Route::Layered);
}

void warnOfIgnored(const LoaderChoices& choices) {
  for (const std::string& layer : choices.layers) {
    if (!currentLayers()->has(layer))
      UR_LOG(loaderLog, Warning,
             "{} is ignored: only the outermost urLoaderInit can turn a layer on", layer);
  }
}

}  // namespace

std::shared_ptr<const layers::Stack> currentLayers() {
  const std::lock_guard lock(foreverAcrossForks<CurrentLayers>().mutex);
  return foreverAcrossForks<CurrentLayers>().stack;
}

Status loaderInit(ur_device_init_flags_t, ur_loader_config_handle_t config) {
  const LoaderChoices choices = config ? config->choices : LoaderChoices();
  auto& self = forever<Lifecycle>();
  const std::lock_guard lock(self.mutex);
  if (self.depth == 0) {
    start(self.run.emplace(), choices);
    self.mocking = choices.mocking;
  } else if (choices.mocking && !self.mocking) {
    return fail(UR_RESULT_ERROR_INVALID_OPERATION,
                "real adapters are in use: only the outermost urLoaderInit can turn mocking on");
  } else {
    warnOfIgnored(choices);
  }
  ++self.depth;
  return {};
}

Status loaderTearDown() {
  auto& self = forever<Lifecycle>();
  std::unique_lock lock(self.mutex);
  // The SYCL runtime makes this call at exit even if it never initialised us.
  if (!self.run || self.depth == 0)
    return fail(UR_RESULT_ERROR_UNINITIALIZED, "there is no urLoaderInit to undo").asProbe();
  if (--self.depth != 0) return {};

  setRoute(Route::Uninitialized);
  const std::vector<Adapter*> adapters = std::move(self.run->adapters);
  self.run.reset();
  currentLayers()->finish();
  for (Adapter* adapter : adapters) adapter->stop();
  setLayers(nullptr);
  lock.unlock();
  for (const Adapter* adapter : adapters) {
    if (adapter->log()) adapter->log()->awaitDisplaced();
  }
  return {};
}

std::vector<Adapter*> runningAdapters() {
  auto& self = forever<Lifecycle>();
  const std::lock_guard lock(self.mutex);
  if (!self.run) return {};
  Run& run = *self.run;
  if (!std::exchange(run.started, true)) {
    OnExit resumeLater([&] { run.started = false; });
    while (run.running < run.adapters.size()) {
      const auto next = run.adapters.begin() + static_cast<ptrdiff_t>(run.running);
      if ((*next)->start(run.settings, run.reader)) {
        ++run.running;
      } else {
        run.adapters.erase(next);
      }
    }
    resumeLater.cancel();
    loaderLog.writeComplaints(run.reader);
    checkSelection(run.settings.deviceSelector, run.adapters);
    if (run.adapters.empty()) explainIfNoDevice();
  }
  return run.adapters;
}

std::vector<std::string> takeLoadFailures() {
  auto& self = forever<Lifecycle>();
  const std::lock_guard lock(self.mutex);
  return self.run ? std::exchange(self.run->loadFailures, {}) : std::vector<std::string>();
}

std::string currentSelector() {
  auto& self = forever<Lifecycle>();
  const std::lock_guard lock(self.mutex);
  return self.run ? self.run->reader.find(declared::deviceSelector).value : "";
}

void configureLogsIfUninitialized() noexcept try {
  if (route != Route::Uninitialized) return;
  auto& self = forever<Lifecycle>();
  const std::lock_guard lock(self.mutex);
  if (self.run) return;
  // Complaints wait for urLoaderInit.
  SettingsReader reader;
  configureLogs(Settings(reader), reader);
} catch (...) {
  // There is no memory; the logs stay as they were.
}

}  // namespace urchin::loader
