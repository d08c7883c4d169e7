// The loader's record of each adapter library.
#pragma once

#include <ur_api.h>

#include <atomic>
#include <optional>
#include <string>

#include "base/installation/adapter_link.hpp"
#include "base/log/channel.hpp"
#include "base/os/library.hpp"
#include "layers/slots.hpp"

namespace urchin::loader {

/// An adapter library and its log channel. Like the library, this record is never destroyed, and is
/// used again if a later initialisation finds the same library.
class Adapter {
 public:
  /// The record of a library, which is made on the first call. Fails, saying why, for a library
  /// that is not an adapter of our version. One of Urchin's adapters will call `onNoDevice` when it
  /// finds no device.
  static Result<Adapter*> of(Library library, void (*onNoDevice)());

  static Adapter* ofMock(const ur_dditable_t& mockTable);

  /// The list of all adapters that were ever opened, the newest first. It may be read without a
  /// lock.
  static Adapter* first();
  Adapter* next() const { return next_; }

  /// The running adapter that made a handle, or null.
  static Adapter* owning(const void* handle);

  /// Takes the loader's one reference to the adapter, and has the adapter send its log records to
  /// `log()`. False if urAdapterGet fails or gives no adapter.
  bool start(const Settings& settings, SettingsReader& reader);
  void stop();

  const std::string& path() const { return path_; }
  /// Nothing for another project's adapter, or one of another version of Urchin.
  const std::optional<AdapterLink>& link() const { return link_; }
  /// Null unless the adapter is running.
  ur_adapter_handle_t handle() const { return handle_; }
  /// Null until the adapter has first run.
  log::Channel* log() const { return log_; }

  /// Tells the adapter the lowest log level that any output, callback or subscription wants.
  void sendLogLevel() const;

  /// Keeps a failure of the loader's for urAdapterGetLastError, if the adapter is one of ours.
  void noteFailure(const std::string& message) const;

  /// The application's references. The loader counts them and does not pass them on, so the adapter
  /// survives a release too many.
  std::atomic<uint32_t> references = 0;

 private:
  /// The library's own versions of the adapter functions. All but `get` may be null.
  struct Functions {
    decltype(&urAdapterGet) get;
    decltype(&urAdapterGetInfo) getInfo;
    decltype(&urAdapterRelease) release;
    decltype(&urAdapterSetLoggerCallback) setLoggerCallback;
    decltype(&urAdapterSetLoggerCallbackLevel) setLoggerCallbackLevel;
  };

  static Functions functionsIn(const ur_dditable_t& tables);
  /// The logger callback that the loader gives to each adapter.
  static void receiveRecord(ur_logger_level_t level, const char* message, void* self);
  void receiveForeignRecord(ur_logger_level_t level, std::string_view message) const;
  std::string componentName(ur_adapter_handle_t handle) const;

  /// The library's `Library::identity`.
  const void* identity_ = nullptr;
  std::string path_;
  Functions functions_{};
  std::optional<AdapterLink> link_;
  std::string component_;
  std::atomic<log::Channel*> log_ = nullptr;
  std::atomic<ur_adapter_handle_t> handle_ = nullptr;
  std::atomic<const ur_dditable_t*> table_ = nullptr;
  Adapter* next_ = nullptr;
};

}  // namespace urchin::loader
