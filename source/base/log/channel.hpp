// The log of one component, such as the loader or an adapter, and the UR_LOG macro.
#pragma once

#include <atomic>

#include "base/log/callback.hpp"
#include "base/log/record.hpp"
#include "base/settings/log_setting.hpp"

namespace urchin {
struct Settings;
class SettingsReader;
}  // namespace urchin

namespace urchin::log {

/// Filters one component's records by level, and sends them to the component's output and to the
/// application's callback. A channel has no destructor, and is quiet until it is configured. Never
/// write to a channel while holding a lock: the callback may call back into the API.
class Channel {
 public:
  /// An extra destination for records, such as subscribers. Its function must not call the API.
  struct Tap {
    Level level = Level::Quiet;
    void (*function)(const Record&) = nullptr;
  };

  /// A `bare` channel prints its text with no header.
  constexpr explicit Channel(const char* component, bool bare = false)
      : component_(component), bare_(bare) {}

  const char* component() const { return component_; }
  Level threshold() const { return threshold_.load(std::memory_order_relaxed); }
  bool wants(Level level) const { return level >= threshold(); }

  /// Takes the level and the output from the settings, and forgets which warnings were given.
  /// `implied` is the logging that other settings, such as SYCL_UR_TRACE, ask of this component.
  /// It overrides UR_LOG, and is overridden by the component's own UR_LOG_NAME.
  void configure(const Settings& settings, SettingsReader& reader, const LogSetting& implied = {});
  void setTap(Tap tap);

  /// Makes the channel pass bare messages to its callback and do nothing else. An adapter does this
  /// under Urchin's loader, which then prints, adds headers and drops repeated warnings.
  void forwardOnly();

  /// Replaces the callback, and waits until no other thread is running the old one.
  void setCallback(ur_logger_callback_t function, void* data, Level level) {
    replaceCallback(function, data, level);
    awaitReplacedCallback();
  }
  /// The two halves of `setCallback`, for a caller that holds a lock during the first.
  void replaceCallback(ur_logger_callback_t function, void* data, Level level);
  void awaitReplacedCallback() const { callback_.awaitReplacedCallback(); }
  void setCallbackLevel(Level level);
  Callback::Target callback() const { return callback_.target(); }

  /// Sends a record to every destination that wants it. Pass `printed` if the record's source, such
  /// as one of Intel's adapters, has already printed it.
  void write(const Record& record, bool printed = false) noexcept;

  /// Writes a record, and also prints its message to stderr if the settings would not show it
  /// there. Only disabling all logs silences it.
  void writeAlsoToStderr(Level level, std::string_view message, Location where = {});
  /// Takes the reader's complaints about settings, and shows each as a warning through
  /// `writeAlsoToStderr`.
  void writeComplaints(SettingsReader& reader);

  /// Gives another component's record to this channel's callback, and to no other destination.
  void notify(const Record& record) noexcept;

  template <class... Args>
  [[gnu::cold, gnu::noinline]] void print(Level level, Format<Args...> message,
                                          const Args&... args) noexcept {
    printErased(level, message.text, fmt::make_format_args(args...), message.where);
  }

  /// The record that a forwarding channel is delivering on this thread, or null.
  static const Record* beingForwarded();

 private:
  struct State;

  State& state();
  void refreshThreshold();
  void deliver(const Record& record, bool shownOnStderr);
  void printErased(Level level, fmt::string_view text, fmt::format_args args,
                   Location where) noexcept;

  const char* component_;
  bool bare_;
  std::atomic<Level> threshold_{Level::Quiet};
  Callback callback_;
  State* state_ = nullptr;
};

}  // namespace urchin::log

/// Logs a formatted message. If no destination wants the level, this costs one load and a branch,
/// and the arguments are not evaluated.
#define UR_LOG(channel, level, ...)                                \
  do {                                                             \
    if ((channel).wants(::urchin::log::Level::level)) [[unlikely]] \
      (channel).print(::urchin::log::Level::level, __VA_ARGS__);   \
  } while (false)
