#include "tools/trace/trace.hpp"

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <future>
#include <iostream>
#include <regex>
#include <thread>
#include <utility>

#include "base/log/output.hpp"
#include "base/log/trace_buffer.hpp"
#include "base/message.hpp"
#include "base/settings/settings.hpp"
#include "base/text.hpp"
#include "tools/common/error.hpp"
#include "tools/run/launch.hpp"
#include "tools/trace/feed.hpp"
#include "tools/trace/formats.hpp"
#include "tools/trace/signal_relay.hpp"
#include "tools/trace/traced_program.hpp"

namespace urchin::tools {
namespace {

constexpr std::chrono::milliseconds kPollInterval{10};

std::regex compileFilter(const std::string& filter) try {
  return std::regex(filter, std::regex::nosubs);
} catch (const std::regex_error& error) {
  throw Error(format("--filter: {} is not a regular expression: {}", quote(filter), error.what()),
              ExitStatus::Usage);
}

/// Where the trace goes: stdout or a file. A failure to write is not thrown until `finish`, so that
/// the program is not disturbed. Write only while signals are blocked.
class TraceOutput {
 public:
  TraceOutput(const std::optional<std::string>& pattern, pid_t program) : program_(program) {
    if (pattern) {
      const std::string path = log::expandPath(*pattern, program);
      name_ = quote(path);
      file_ = std::fopen(path.c_str(), "we");
    }
    if (!file_) throw cannotWrite(errno);
    // A buffer would cut lines in two, between which the program could write.
    std::setvbuf(file_, nullptr, _IONBF, 0);
  }

  void write(std::string_view text) {
    if (failure_ || text.empty()) return;
    if (std::fwrite(text.data(), 1, text.size(), file_) == text.size()) return;
    failure_ = errno;
    // Stdout is the program's too, so `urchin trace | head` ends it as `program | head` would.
    if (file_ == stdout && failure_ == EPIPE) kill(program_, SIGPIPE);
  }

  void finish() const {
    // A reader that closes the pipe early, as `head` does, is not a failure.
    if (failure_ && failure_ != EPIPE) throw cannotWrite(failure_);
  }

 private:
  Error cannotWrite(int code) const {
    return Error(format("cannot write the trace to {}: {}", name_, std::strerror(code)));
  }

  pid_t program_;
  std::string name_ = "stdout";
  std::FILE* file_ = stdout;
  int failure_ = 0;
};

/// Writes events as the options ask.
class TraceReport {
 public:
  TraceReport(const TraceOptions& options, pid_t program)
      : options_(options), filter_(compileFilter(options.filter)), output_(options.file, program) {}

  void begin() {
    if (options_.json) output_.write(Timeline::kBeginning);
  }

  void add(const std::vector<TraceEvent>& events) {
    std::string text;
    for (const TraceEvent& event : events) {
      if (event.isCall() && !std::regex_search(event.function, filter_)) continue;
      if (event.isCall()) summary_.add(event);
      if (options_.json) {
        text += timeline_.next(event, origin_);
      } else if (!options_.summary && (event.isCall() || options_.file)) {
        // When the trace goes to stdout, leave out log records, which stderr shows already.
        text += traceText(event, origin_);
      }
    }
    output_.write(text);
  }

  void finish() {
    if (options_.json) {
      output_.write(Timeline::kEnd);
      if (options_.summary)
        (options_.ownsStdout() ? std::cerr : std::cout) << summary_.table() << std::flush;
    } else if (options_.summary) {
      output_.write(summary_.table());
    }
    output_.finish();
  }

 private:
  const TraceOptions& options_;
  std::regex filter_;
  TraceOutput output_;
  Timeline timeline_;
  TraceSummary summary_;
  int64_t origin_ =
      std::chrono::steady_clock::now().time_since_epoch() / std::chrono::nanoseconds(1);
};

/// Reports all that passes through the buffer until it is closed. False if anything was lost.
bool reportAll(TraceBuffer& buffer, TraceReport& report) {
  TraceFeed feed;
  report.begin();
  for (bool closed = false; !closed;) {
    std::this_thread::sleep_for(kPollInterval);
    closed = buffer.isClosed();
    for (std::string bytes; !(bytes = buffer.read()).empty();) report.add(feed.parse(bytes));
  }
  report.finish();

  const uint64_t calls = buffer.lost(TraceBuffer::Kind::Call);
  const uint64_t records = buffer.lost(TraceBuffer::Kind::Record);
  if (calls + records != 0) {
    std::cerr << format(
        "urchin: the trace lacks {} calls and {} log records, as its output was not being read or "
        "the program ran out of memory; --file takes a trace of any length\n",
        calls, records);
  }
  if (const size_t count = feed.damagedLines())
    std::cerr << format("urchin: the trace lacks {} events that were overwritten\n", count);
  return calls + records + feed.damagedLines() == 0;
}

/// Waits for the rest of the trace to be written, and returns 0. If a signal asks the command to
/// end and the output makes no progress, it gives up and returns that signal.
int awaitReport(const std::future<bool>& report, const TraceBuffer& buffer, SignalRelay& signals) {
  uint64_t position = buffer.bytesRead();
  for (int polls = 0; polls * kPollInterval < TraceBuffer::kPatience;) {
    const bool done = report.wait_for(kPollInterval) == std::future_status::ready;
    signals.handleOwnSignals();
    if (done) return 0;
    const uint64_t earlier = std::exchange(position, buffer.bytesRead());
    polls = position != earlier || signals.endRequest() == 0 ? 0 : polls + 1;
  }
  return signals.endRequest();
}

/// Returns the wait status for this process to end with.
int traceProgram(std::vector<std::string> words, const TraceOptions& options) {
  auto created = TraceBuffer::create();
  if (!created.ok()) throw Error(created.takeStatus().failure().message);
  TraceBuffer& buffer = **created;
  setenv(std::string(declared::traceBuffer.name).c_str(), buffer.id().c_str(), 1);
  TracedProgram program(std::move(words), {.abi = options.abi, .traced = true},
                        options.ownsStdout());
  TraceReport report(options, program.id());
  SignalRelay signals(program);
  // The report is written on another thread, since a write can block for ever and signals must
  // still be passed on.
  auto isComplete = std::async(std::launch::async, [&] { return reportAll(buffer, report); });
  program.start();

  const int status = signals.relayUntilEnd();
  buffer.close();
  if (const int signal = awaitReport(isComplete, buffer, signals)) {
    // Stderr may lead to the same stalled reader, so write only if that would not block.
    if (pollfd errors{STDERR_FILENO, POLLOUT, 0}; poll(&errors, 1, 0) == 1)
      dprintf(STDERR_FILENO, "urchin: the trace is cut short, as its output was not being read\n");
    endLike(WIFSIGNALED(status) ? status : W_EXITCODE(0, signal));
  }
  return isComplete.get() || status != 0 ? status
                                         : W_EXITCODE(static_cast<int>(ExitStatus::OwnFailure), 0);
}

}  // namespace

void runTraced(std::vector<std::string> words, const TraceOptions& options) {
  endLike(traceProgram(std::move(words), options));
}

}  // namespace urchin::tools
