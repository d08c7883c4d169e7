#include "loader/state/adapter.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "base/installation/release.hpp"
#include "base/log/foreign.hpp"
#include "base/on_exit.hpp"
#include "base/os/forever.hpp"
#include "base/settings/device_selector.hpp"
#include "base/settings/settings.hpp"
#include "base/text.hpp"
#include "layers/stack.hpp"
#include "loader/state/loader_log.hpp"
#include "loader/state/route.hpp"
#include "loader/state/tables.hpp"

namespace urchin::loader {
namespace {

// Grows under the lifecycle lock, and is read without one.
constinit std::atomic<Adapter*> firstAdapter = nullptr;

Status skip(const std::string& reason) { return fail(UR_RESULT_ERROR_UNINITIALIZED, "{}", reason); }

/// A lookup in a library also searches those that it depends on.
bool defines(const Library& library, const char* symbol) {
  const auto* address = library.symbol<const void*>(symbol);
  return address && library.holds(address);
}

/// Intel's adapters serve their own variable, if it gives a level in their spelling.
bool printsItself(const char* component, log::Level level) {
  const char* text = getenv(format("UR_LOG_{}", component).c_str());
  return level >= log::foreignThreshold(text ? text : "");
}

}  // namespace

Adapter::Functions Adapter::functionsIn(const ur_dditable_t& tables) {
  return {.get = slots::urAdapterGet(tables),
          .getInfo = slots::urAdapterGetInfo(tables),
          .release = slots::urAdapterRelease(tables),
          .setLoggerCallback = slots::urAdapterSetLoggerCallback(tables),
          .setLoggerCallbackLevel = slots::urAdapterSetLoggerCallbackLevel(tables)};
}

Result<Adapter*> Adapter::of(Library library, void (*onNoDevice)()) {
  for (Adapter* known = first(); known; known = known->next_) {
    if (known->identity_ == library.identity()) return known;
  }
  constexpr char kGetter[] = "urGetAdapterProcAddrTable";
  if (defines(library, "urLoaderInit")) return skip("it is a loader, not an adapter");
  if (!defines(library, kGetter)) {
    return skip(defines(library, "urGetGlobalProcAddrTable")
                    ? "it is an adapter of the wrong version, from a release before 2025.3"
                    : format("it is not an adapter: it does not export {}", kGetter));
  }
  if (const std::string why = explainMismatch("it", releaseOfFile(library.path()), "this loader");
      !why.empty())
    return skip(why).withCode(UR_RESULT_ERROR_UNSUPPORTED_VERSION);
  const auto [tables, getter, result] = fetchTables(library);
  if (!tables) {
    return skip(format("{}{} answered {} for version {}.{}",
                       result == UR_RESULT_ERROR_UNSUPPORTED_VERSION
                           ? "it is an adapter of the wrong version: "
                           : "",
                       getter, nameOf(result), UR_MAJOR_VERSION(UR_API_VERSION_CURRENT),
                       UR_MINOR_VERSION(UR_API_VERSION_CURRENT)));
  }
  if (!slots::urAdapterGet(*tables)) return skip("it is not an adapter: it has no urAdapterGet");

  auto adapter = std::make_unique<Adapter>();
  adapter->identity_ = library.identity();
  adapter->path_ = library.path();
  adapter->functions_ = functionsIn(*tables);
  adapter->link_ = linkToAdapter(library, onNoDevice);
  library.keepLoaded();
  adapter->next_ = first();
  return firstAdapter = adapter.release();
}

Adapter* Adapter::ofMock(const ur_dditable_t& mockTable) {
  auto& adapter = forever<Adapter>();
  if (adapter.identity_) return &adapter;
  adapter.path_ = "mock";
  adapter.identity_ = &mockTable;
  adapter.functions_ = functionsIn(mockTable);
  adapter.next_ = first();
  return firstAdapter = &adapter;
}

Adapter* Adapter::first() { return firstAdapter; }

Adapter* Adapter::owning(const void* handle) {
  for (Adapter* adapter = first(); handle && adapter; adapter = adapter->next_) {
    if (adapter->handle_ && adapter->table_ == &tableOf(handle)) return adapter;
  }
  return nullptr;
}

std::string Adapter::componentName(ur_adapter_handle_t handle) const {
  ur_backend_t backend = UR_BACKEND_UNKNOWN;
  if (functions_.getInfo)
    functions_.getInfo(handle, UR_ADAPTER_INFO_BACKEND, sizeof backend, &backend, nullptr);
  if (!backendName(backend).empty()) return upperCase(backendName(backend));
  constexpr std::string_view kPrefix = "libur_adapter_";
  std::string_view file = std::string_view(path_).substr(path_.rfind('/') + 1);
  if (file.starts_with(kPrefix)) file.remove_prefix(kPrefix.size());
  return upperCase(file.substr(0, file.find('.')));
}

bool Adapter::start(const Settings& settings, SettingsReader& reader) {
  ur_adapter_handle_t handle = nullptr;
  uint32_t count = 1;
  const ur_result_t result = functions_.get(1, &handle, &count);
  // With one of ours that is no lasting fault, so the caller may try again.
  if (result == UR_RESULT_ERROR_OUT_OF_HOST_MEMORY && link_) throw std::bad_alloc();
  // Only a forced file: a searched folder routinely holds adapters whose driver is absent.
  if (result != UR_RESULT_SUCCESS && !settings.forceLoad.empty()) {
    reader.complain(declared::forceLoad.name,
                    format("skipped {}: its urAdapterGet gave {}", path_, nameOf(result)));
    return false;
  }
  if (result != UR_RESULT_SUCCESS || count == 0 || !handle) {
    UR_LOG(loaderLog, Info, "skipped {}: its urAdapterGet gave {} and no adapter", path_,
           nameOf(result));
    return false;
  }
  OnExit release([&] {
    if (functions_.release) functions_.release(handle);
  });
  if (!log_) {
    component_ = componentName(handle);
    log_ = new log::Channel(component_.c_str());
  }
  log()->configure(settings, reader);
  if (link_) link_->quarantine(currentLayers()->checksLifetimes());
  release.cancel();
  references = 0;
  table_ = &tableOf(handle);
  handle_ = handle;
  if (functions_.setLoggerCallback)
    functions_.setLoggerCallback(handle, receive, this, publicLevel(log()->threshold()));
  return true;
}

void Adapter::stop() {
  ur_adapter_handle_t handle = handle_.exchange(nullptr);
  if (!handle) return;
  log()->replaceCallback(nullptr, nullptr, log::Level::Quiet);
  if (functions_.release) functions_.release(handle);
}

void Adapter::passOnLevel() const {
  ur_adapter_handle_t handle = handle_;
  if (!handle || !functions_.setLoggerCallbackLevel) return;
  // No lock, since a callback may be the caller. Whoever passes on a level last checks it again.
  for (log::Level level = log()->threshold();; level = log()->threshold()) {
    functions_.setLoggerCallbackLevel(handle, publicLevel(level));
    if (level == log()->threshold()) return;
  }
}

void Adapter::noteFailure(const std::string& message) const {
  if (link_) link_->noteFailure(message.c_str());
}

void Adapter::receive(ur_logger_level_t level, const char* message, void* self) try {
  const auto& adapter = *static_cast<const Adapter*>(self);
  if (const log::Record* record = adapter.link_ ? adapter.link_->currentRecord() : nullptr)
    return adapter.log()->write(*record);
  if (message) adapter.receiveForeign(level, message);
} catch (...) {
  // There is no memory for the record.
}

void Adapter::receiveForeign(ur_logger_level_t level, std::string_view message) const {
  const log::Level own = std::clamp(log::thresholdOf(level), log::Level::Debug, log::Level::Error);
  const auto bare = log::afterForeignHeader(message);
  log()->write({log()->component(), own, bare.value_or(message), {nullptr, 0}},
               bare && printsItself(log()->component(), own));
}

}  // namespace urchin::loader
