#include "base/log/channel.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <utility>

#include "base/log/output.hpp"
#include "base/log/repeats.hpp"
#include "base/os/forks.hpp"
#include "base/os/undisturbed.hpp"
#include "base/settings/settings.hpp"

namespace urchin::log {
namespace {

// Guards the state of every channel. It is never held while a record is being delivered.
struct StateLock {
  // The lock order is this mutex, then the callbacks' mutex, and a fork must follow it. Fork
  // handlers lock in reverse order of registration, so this call registers the callbacks' first.
  StateLock() { (void)Callback().target(); }
  std::mutex mutex;
};
std::mutex& stateMutex() { return foreverAcrossForks<StateLock>().mutex; }
constinit thread_local const Record* forwarded = nullptr;

/// Whether the callback is libsycl's, which prints warnings to stderr. It must not be given a
/// record that we have already printed there.
bool printsToStderr(ur_logger_callback_t function) {
  Dl_info info{};
  if (!dladdr(reinterpret_cast<void*>(function), &info) || !info.dli_fname) return false;
  const std::string_view path = info.dli_fname;
  const std::string_view file = path.substr(path.rfind('/') + 1);
  return file.starts_with("libsycl.so") || file.starts_with("libsycl-preview.so");
}

}  // namespace

struct Channel::State {
  struct Printing {
    Level level = Level::Quiet;
    std::shared_ptr<Output> output;
    bool withLocation = false;
    bool json = false;
  };

  Printing printing;
  bool disabled = false;
  bool forwarding = false;
  bool callbackPrints = false;
  Tap tap;
  Repeats printed;
  Repeats delivered;
};

Channel::State& Channel::state() {
  if (!state_) state_ = new State;
  return *state_;
}

void Channel::refreshThreshold() {
  const Level least = std::min({state().printing.level, callback_.threshold(), state().tap.level});
  threshold_ = state().disabled ? Level::Quiet : least;
}

void Channel::configure(const Settings& settings, SettingsReader& reader,
                        const LogSetting& implied) {
  const auto own = settings.componentLogs.find(component_);
  const bool hasOwn = own != settings.componentLogs.end();
  const LogSetting general = implied.over(settings.log);
  const LogSetting setting = hasOwn ? own->second.over(general) : general;
  State::Printing printing{setting.level.value_or(Level::Quiet), nullptr,
                           setting.fileLine.value_or(false), setting.json.value_or(false)};
  if (settings.warningLevel > 0 && setting.level != Level::Quiet)
    printing.level = std::min(printing.level, Level::Perf);
  if (settings.disableLogs) printing.level = Level::Quiet;
  if (setting.output == LogSetting::Output::File) {
    auto file = printing.level == Level::Quiet
                    ? Result<std::shared_ptr<Output>>(Output::check(setting.path))
                    : Output::open(setting.path);
    if (file.ok()) {
      printing.output = *file;
    } else {
      const bool ownPath = hasOwn && own->second.output;
      reader.complain(ownPath ? format("UR_LOG_{}", component_) : "UR_LOG",
                      file.takeStatus().failure().message + "; logging to stderr instead");
    }
  }
  if (!printing.output) {
    const bool toStdout = setting.output == LogSetting::Output::Stdout;
    printing.output = std::make_shared<Output>(toStdout ? STDOUT_FILENO : STDERR_FILENO);
  }

  const std::lock_guard lock(stateMutex());
  state().printing = std::move(printing);
  state().disabled = settings.disableLogs;
  state().printed = state().delivered = {};
  refreshThreshold();
}

void Channel::forwardOnly() {
  const std::lock_guard lock(stateMutex());
  state() = {};
  state().forwarding = true;
  refreshThreshold();
}

void Channel::replaceCallback(ur_logger_callback_t function, void* data, Level level) {
  const bool prints = function && printsToStderr(function);
  const std::lock_guard lock(stateMutex());
  state().delivered = {};
  state().callbackPrints = prints;
  callback_.replace({reinterpret_cast<Callback::AnyFunction>(function), data, level});
  refreshThreshold();
}

void Channel::setTap(Tap tap) {
  const std::lock_guard lock(stateMutex());
  state().tap = tap;
  refreshThreshold();
}

void Channel::setCallbackLevel(Level level) {
  const std::lock_guard lock(stateMutex());
  callback_.setLevel(level);
  refreshThreshold();
}

void Channel::write(const Record& record, bool printed) noexcept try {
  if (!wants(record.level)) return;
  const ThreadStateKeeper keeper;
  std::unique_lock lock(stateMutex());
  const State::Printing printing = state().printing;
  if (record.repeatsError) {
    const bool isWanted = state().forwarding || state().callbackPrints;
    lock.unlock();
    if (isWanted) deliver(record, printing.level <= Level::Error && printing.output->isStderr());
    return;
  }
  const bool prints = record.level >= printing.level;
  const bool printNow = prints && !printed && state().printed.isNew(record);
  const Tap tap = state().tap;
  lock.unlock();
  if (printNow && printing.json) {
    printing.output->writeLine(asJson(record));
  } else if (printNow) {
    printing.output->writeLine(bare_ ? std::string(record.message)
                                     : asText(record, printing.withLocation));
  }
  if (record.level >= tap.level) tap.function(record);
  deliver(record, prints && printing.output->isStderr());
} catch (...) {
  // There is no memory for the record, or the callback threw. Neither may reach the caller.
}

void Channel::writeAlsoToStderr(Level level, std::string_view message, Location where) {
  std::unique_lock lock(stateMutex());
  const bool shown = state().printing.level <= level && state().printing.output->isStderr();
  const bool needsLine = !shown && !state().disabled;
  lock.unlock();
  if (needsLine) Output(STDERR_FILENO).writeLine(format("urchin: {}", message));
  write({component_, level, message, where});
}

void Channel::writeComplaints(SettingsReader& reader) {
  for (const std::string& complaint : reader.takeComplaints())
    writeAlsoToStderr(Level::Warning, complaint);
}

void Channel::notify(const Record& record) noexcept try {
  if (!wants(record.level)) return;
  const ThreadStateKeeper keeper;
  deliver(record, false);
} catch (...) {
  // There is no memory for the record, or the callback threw. Neither may reach the caller.
}

void Channel::deliver(const Record& record, bool shownOnStderr) {
  const Callback::Invocation invocation(callback_);
  if (!invocation.wants(record.level)) return;
  std::unique_lock lock(stateMutex());
  const bool forwarding = state().forwarding;
  const bool withLocation = state().printing.withLocation;
  if (shownOnStderr && state().callbackPrints) return;
  if (!forwarding && !state().delivered.isNew(record)) return;
  lock.unlock();

  const std::string text = forwarding ? std::string(record.message) : asText(record, withLocation);
  forwarded = forwarding ? &record : nullptr;
  reinterpret_cast<ur_logger_callback_t>(invocation.target().function)(
      publicLevel(record.level), text.c_str(), invocation.target().data);
  forwarded = nullptr;
}

const Record* Channel::beingForwarded() { return forwarded; }

void Channel::printErased(Level level, fmt::string_view text, fmt::format_args args,
                          Location where) noexcept try {
  write({component_, level, formatErased(text, args), where});
} catch (...) {
  // There is no memory for the record.
}

}  // namespace urchin::log
