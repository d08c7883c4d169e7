#include "loader/lifecycle.hpp"

#include <mutex>
#include <optional>

#include "base/forever.hpp"
#include "base/settings.hpp"
#include "loader/adapter.hpp"
#include "loader/config.hpp"
#include "loader/discovery.hpp"
#include "loader/dispatch.hpp"
#include "loader/implemented.hpp"
#include "loader/sink.hpp"

namespace urchin::loader {
namespace {

/// What lasts from the outermost urLoaderInit to the last urLoaderTearDown.
struct Run {
  SettingsReader reader;
  Settings settings{reader};
  std::vector<Adapter*> adapters;
  bool started = false;
};

struct Lifecycle {
  // Recursive, because an adapter that is starting or stopping may log.
  std::recursive_mutex mutex;
  uint32_t depth = 0;
  std::optional<Run> run;
};

}  // namespace

Status loaderInit(ur_device_init_flags_t, ur_loader_config_handle_t config) {
  auto& self = forever<Lifecycle>();
  const std::lock_guard lock(self.mutex);
  if (self.depth == 0) {
    prepareUnwinder();
    Run& run = self.run.emplace();
    configureLogs(run.settings, run.reader);
    run.adapters = discoverAdapters(run.settings, run.reader);
    loaderLog.writeComplaints(run.reader);
    const bool layered = !run.settings.layers.empty() || (config && !config->layers.empty());
    route = layered ? Route::Layered : Route::Direct;
  } else if (config && !config->layers.empty() && isDirect()) {
    UR_LOG(loaderLog, Warning, "{} stays off: only the outermost urLoaderInit can turn a layer on",
           config->layers[0]);
  }
  ++self.depth;
  return {};
}

Status loaderTearDown() {
  auto& self = forever<Lifecycle>();
  std::unique_lock lock(self.mutex);
  // The SYCL runtime makes this call at exit even if it never initialised us.
  if (!self.run)
    return fail(UR_RESULT_ERROR_UNINITIALIZED, "there is no urLoaderInit to undo").asProbe();
  if (--self.depth != 0) return {};

  route = Route::Uninitialized;
  const std::vector<Adapter*> adapters = std::move(self.run->adapters);
  self.run.reset();
  for (Adapter* adapter : adapters) adapter->stop();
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
    std::erase_if(run.adapters,
                  [&](Adapter* each) { return !each->start(run.settings, run.reader); });
    loaderLog.writeComplaints(run.reader);
  }
  return run.adapters;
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
