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

/// One component's records on their way to its output and its callback. It has no destructor, and
/// is quiet until it is configured. Never write to it while holding a lock: the callback may call
/// back into the API.
class Channel {
 public:
  /// A further destination, whose function must not call the API.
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
  /// `implied` is what other settings ask of this component; it ranks between its own and UR_LOG.
  void configure(const Settings& settings, SettingsReader& reader, const LogSetting& implied = {});
  void setTap(Tap tap);

  /// Leaves outputs, headers and repeats to the sink that the callback feeds.
  void forwardOnly();

  /// Returns once the earlier callback is no longer running on another thread.
  void setCallback(ur_logger_callback_t function, void* data, Level level) {
    replaceCallback(function, data, level);
    awaitDisplaced();
  }
  /// The two halves of `setCallback`, for a caller that holds a lock during the first.
  void replaceCallback(ur_logger_callback_t function, void* data, Level level);
  void awaitDisplaced() const { callback_.awaitDisplaced(); }
  void setCallbackLevel(Level level);
  Callback::Target callback() const { return callback_.target(); }

  /// `printed` says that the record's source has already served this component's output.
  void write(const Record& record, bool printed = false) noexcept;

  /// Writes a record, and sees that stderr gets it whatever the level is.
  void insist(Level level, std::string_view message, Location where = {});
  void writeComplaints(SettingsReader& reader);

  /// Gives another component's record to the callback alone.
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

/// A record that nobody wants costs one load and a branch, and its arguments are not evaluated.
#define UR_LOG(channel, level, ...)                                \
  do {                                                             \
    if ((channel).wants(::urchin::log::Level::level)) [[unlikely]] \
      (channel).print(::urchin::log::Level::level, __VA_ARGS__);   \
  } while (false)
