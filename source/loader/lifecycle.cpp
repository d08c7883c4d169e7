#include "loader/lifecycle.hpp"

#include <mutex>
#include <utility>

#include "base/installation/sycl_environment.hpp"
#include "base/on_exit.hpp"
#include "base/settings/settings.hpp"
#include "layers/stack.hpp"
#include "loader/config.hpp"
#include "loader/discovery.hpp"
#include "loader/implemented.hpp"
#include "loader/missing_devices.hpp"
#include "loader/mock.hpp"
#include "loader/reporting/sink.hpp"
#include "loader/state/adapter.hpp"
#include "loader/state/loader_log.hpp"
#include "loader/state/route.hpp"
#include "loader/state/session.hpp"

namespace urchin::loader {
namespace {

void setLayers(std::shared_ptr<const layers::Stack> stack) {
  setCurrentLayers(std::move(stack));
  refreshTaps();
}

void beginSession(Session& session, const LoaderChoices& choices) {
  prepareUnwinder();
  configureLogs(session.settings, session.reader);
  const auto stack = std::make_shared<layers::Stack>(session.settings, session.reader,
                                                     choices.layers, choices.locator);
  setLayers(stack);
  if (adaptersAreForcedByUs()) session.settings.forceLoad.clear();
  session.adapters = choices.mocking
                         ? std::vector{Adapter::ofMock(mockTable)}
                         : discoverAdapters(session.settings, session.reader, session.loadFailures);
  loaderLog.writeComplaints(session.reader);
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

Status loaderInit(ur_device_init_flags_t, ur_loader_config_handle_t config) {
  const LoaderChoices choices = config ? config->choices : LoaderChoices();
  auto& state = loaderState();
  const std::lock_guard lock(state.mutex);
  if (state.initCount == 0) {
    beginSession(state.session.emplace(), choices);
    state.mocking = choices.mocking;
  } else if (choices.mocking && !state.mocking) {
    return fail(UR_RESULT_ERROR_INVALID_OPERATION,
                "real adapters are in use: only the outermost urLoaderInit can turn mocking on");
  } else {
    warnOfIgnored(choices);
  }
  ++state.initCount;
  return {};
}

Status loaderTearDown() {
  auto& state = loaderState();
  std::unique_lock lock(state.mutex);
  // The SYCL runtime makes this call at exit even if it never called urLoaderInit.
  if (!state.session || state.initCount == 0)
    return fail(UR_RESULT_ERROR_UNINITIALIZED, "there is no urLoaderInit to undo").asProbe();
  if (--state.initCount != 0) return {};

  setRoute(Route::Uninitialized);
  const std::vector<Adapter*> adapters = std::move(state.session->adapters);
  state.session.reset();
  currentLayers()->finish();
  for (Adapter* adapter : adapters) adapter->stop();
  setLayers(nullptr);
  // Wait for running logger callbacks without the lock, since they may call the loader.
  lock.unlock();
  for (const Adapter* adapter : adapters) {
    if (adapter->log()) adapter->log()->awaitReplacedCallback();
  }
  return {};
}

std::vector<Adapter*> startAndListAdapters() {
  auto& state = loaderState();
  const std::lock_guard lock(state.mutex);
  if (!state.session) return {};
  Session& session = *state.session;
  if (!std::exchange(session.startRequested, true)) {
    // If an adapter throws for lack of memory, the next call goes on with that adapter.
    OnExit resumeLater([&] { session.startRequested = false; });
    while (session.runningCount < session.adapters.size()) {
      const auto next = session.adapters.begin() + static_cast<ptrdiff_t>(session.runningCount);
      if ((*next)->start(session.settings, session.reader)) {
        refreshTaps();
        ++session.runningCount;
      } else {
        session.adapters.erase(next);
      }
    }
    resumeLater.cancel();
    loaderLog.writeComplaints(session.reader);
    warnIfSelectorLeavesNothing(session.settings.deviceSelector, session.adapters);
    if (session.adapters.empty()) explainIfNoDevice();
  }
  return session.adapters;
}

}  // namespace urchin::loader
