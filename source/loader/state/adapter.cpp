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

// The list grows under `LoaderState::mutex`, and is read without a lock.
constinit std::atomic<Adapter*> newestAdapter = nullptr;

Status notUsable(const std::string& reason) {
  return fail(UR_RESULT_ERROR_UNINITIALIZED, "{}", reason);
}

/// Whether the library itself defines a symbol. A plain lookup also searches its dependencies.
bool defines(const Library& library, const char* symbol) {
  const auto* address = library.symbol<const void*>(symbol);
  return address && library.holds(address);
}

/// Whether one of Intel's adapters has printed a record of this level itself. They read their own
/// UR_LOG_ variable, and obey it if it gives a level in their spelling.
bool printsOwnRecords(const char* component, log::Level level) {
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
  if (defines(library, "urLoaderInit")) return notUsable("it is a loader, not an adapter");
  if (!defines(library, kGetter)) {
    return notUsable(defines(library, "urGetGlobalProcAddrTable")
                         ? "it is an adapter of the wrong version, from a release before 2025.3"
                         : format("it is not an adapter: it does not export {}", kGetter));
  }
  if (const std::string why = explainMismatch("it", releaseOfFile(library.path()), "this loader");
      !why.empty())
    return notUsable(why).withCode(UR_RESULT_ERROR_UNSUPPORTED_VERSION);
  const auto [tables, getter, result] = fetchTables(library);
  if (!tables) {
    return notUsable(format("{}{} answered {} for version {}.{}",
                            result == UR_RESULT_ERROR_UNSUPPORTED_VERSION
                                ? "it is an adapter of the wrong version: "
                                : "",
                            getter, nameOf(result), UR_MAJOR_VERSION(UR_API_VERSION_CURRENT),
                            UR_MINOR_VERSION(UR_API_VERSION_CURRENT)));
  }
  if (!slots::urAdapterGet(*tables))
    return notUsable("it is not an adapter: it has no urAdapterGet");

  auto adapter = std::make_unique<Adapter>();
  adapter->identity_ = library.identity();
  adapter->path_ = library.path();
  adapter->functions_ = functionsIn(*tables);
  adapter->link_ = linkToAdapter(library, onNoDevice);
  library.keepLoaded();
  adapter->next_ = first();
  return newestAdapter = adapter.release();
}

Adapter* Adapter::ofMock(const ur_dditable_t& mockTable) {
  auto& adapter = forever<Adapter>();
  if (adapter.identity_) return &adapter;
  adapter.path_ = "mock";
  adapter.identity_ = &mockTable;
  adapter.functions_ = functionsIn(mockTable);
  adapter.next_ = first();
  return newestAdapter = &adapter;
}

Adapter* Adapter::first() { return newestAdapter; }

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
  // One of our adapters can recover from a lack of memory, so the caller may try again.
  if (result == UR_RESULT_ERROR_OUT_OF_HOST_MEMORY && link_) throw std::bad_alloc();
  // Complain only of a file that the user forced. A searched folder routinely holds adapters whose
  // driver is absent.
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
    functions_.setLoggerCallback(handle, receiveRecord, this, publicLevel(log()->threshold()));
  return true;
}

void Adapter::stop() {
  ur_adapter_handle_t handle = handle_.exchange(nullptr);
  if (!handle) return;
  log()->replaceCallback(nullptr, nullptr, log::Level::Quiet);
  if (functions_.release) functions_.release(handle);
}

void Adapter::sendLogLevel() const {
  ur_adapter_handle_t handle = handle_;
  if (!handle || !functions_.setLoggerCallbackLevel) return;
  // This takes no lock, because a logger callback may be the caller. Another thread may change the
  // level meanwhile, so repeat until the level that was sent is the current one.
  for (log::Level level = log()->threshold();; level = log()->threshold()) {
    functions_.setLoggerCallbackLevel(handle, publicLevel(level));
    if (level == log()->threshold()) return;
  }
}

void Adapter::noteFailure(const std::string& message) const {
  if (link_) link_->noteFailure(message.c_str());
}

void Adapter::receiveRecord(ur_logger_level_t level, const char* message, void* self) try {
  const auto& adapter = *static_cast<const Adapter*>(self);
  if (const log::Record* record = adapter.link_ ? adapter.link_->currentRecord() : nullptr)
    return adapter.log()->write(*record);
  if (message) adapter.receiveForeignRecord(level, message);
} catch (...) {
  // There is no memory for the record.
}

void Adapter::receiveForeignRecord(ur_logger_level_t level, std::string_view message) const {
  const log::Level ownLevel =
      std::clamp(log::thresholdOf(level), log::Level::Debug, log::Level::Error);
  const auto withoutHeader = log::afterForeignHeader(message);
  log()->write({log()->component(), ownLevel, withoutHeader.value_or(message), {nullptr, 0}},
               withoutHeader && printsOwnRecords(log()->component(), ownLevel));
}

}  // namespace urchin::loader
