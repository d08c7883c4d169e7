#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <regex>
#include <thread>

#include "base/message.hpp"
#include "base/text.hpp"
#include "base/undisturbed.hpp"
#include "tools/commands.hpp"
#include "tools/error.hpp"
#include "tools/launch.hpp"
#include "tools/trace_child.hpp"
#include "tools/trace_feed.hpp"
#include "tools/trace_formats.hpp"

namespace urchin::tools {
namespace {

constexpr char kTraceHelp[] = R"(The program and its arguments follow `--`:
  urchin trace [--filter REGEX] [--file F] [--json] [--summary] [--abi RELEASE]
               -- PROGRAM ARGS...

Examples:
  urchin trace -- ./saxpy                    Show each call, its arguments and its time
  urchin trace --filter 'USM|Launch' -- ./saxpy
                                             Show only some functions
  urchin trace --summary -- ./saxpy          Show where the time went
  urchin trace --json --file trace.json -- ./saxpy
                                             Write a timeline for Perfetto

The exit status is the program's, or 127 if it is not found, 126 if it cannot be
executed, and 125 if urchin itself fails.)";

struct TraceOptions {
  std::string filter;
  std::optional<std::string> file;
  std::optional<std::string> abi;
  bool json = false;
  bool summary = false;
};

std::regex compileFilter(const std::string& filter) try {
  return std::regex(filter, std::regex::nosubs);
} catch (const std::regex_error& error) {
  throw Error(format("--filter: {} is not a regular expression: {}", quote(filter), error.what()),
              ExitStatus::Usage);
}

/// Stdout or a file. A failure to write waits for `finish`, so that the program is not disturbed.
class TraceOutput {
 public:
  explicit TraceOutput(const std::optional<std::string>& path)
      : name_(path ? quote(*path) : "stdout"),
        file_(path ? std::fopen(path->c_str(), "we") : stdout) {
    if (!file_) throw cannotWrite(errno);
    // A buffer would cut lines in two, between which the program could write.
    std::setvbuf(file_, nullptr, _IONBF, 0);
  }

  void write(std::string_view text) {
    if (failure_ || text.empty()) return;
    WriteSignalGuard guard;
    if (std::fwrite(text.data(), 1, text.size(), file_) == text.size()) return;
    failure_ = errno;
    // Stdout is the program's too, so its SIGPIPE is passed on.
    if (file_ != stdout || failure_ != EPIPE) guard.noteFailure(failure_);
  }

  void finish() const {
    // A reader that has seen enough is no failure.
    if (failure_ && failure_ != EPIPE) throw cannotWrite(failure_);
  }

 private:
  Error cannotWrite(int code) const {
    return Error(format("cannot write the trace to {}: {}", name_, std::strerror(code)));
  }

  std::string name_;
  std::FILE* file_;
  int failure_ = 0;
};

/// Writes events as the options ask.
class TraceReport {
 public:
  explicit TraceReport(const TraceOptions& options)
      : options_(options), filter_(compileFilter(options.filter)), output_(options.file) {
    if (options_.json) output_.write(Timeline::kBeginning);
  }

  bool ownsStdout() const { return options_.json && !options_.file; }

  void add(const std::vector<TraceEvent>& events) {
    std::string text;
    for (const TraceEvent& event : events) {
      if (event.isCall() && !std::regex_search(event.function, filter_)) continue;
      if (event.isCall()) summary_.add(event);
      if (options_.json) {
        text += timeline_.next(event, origin_);
      } else if (!options_.summary && (event.isCall() || options_.file)) {
        // Beside stdout, stderr shows the records already.
        text += traceText(event, origin_);
      }
    }
    output_.write(text);
  }

  void finish() {
    if (options_.json) {
      output_.write(Timeline::kEnd);
      if (options_.summary)
        (ownsStdout() ? std::cerr : std::cout) << summary_.table() << std::flush;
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

/// Returns the program's wait status.
int traceProgram(std::vector<std::string> words, const TraceOptions& options) {
  TraceReport report(options);
  TraceFeed feed;
  setenv("URCHIN_TRACE", feed.path().c_str(), 1);
  const TracedProgram program(std::move(words), {.abi = options.abi, .traced = true},
                              report.ownsStdout());

  std::optional<int> status;
  while (!status) {
    if (feed.position() >= feed.size()) std::this_thread::sleep_for(std::chrono::milliseconds(20));
    status = program.ending();
    // The end is fixed first, since a process that outlives the program may go on writing.
    for (const off_t end = feed.size(); feed.position() < std::min(end, feed.size());)
      report.add(feed.read());
  }
  report.finish();
  if (const size_t count = feed.damagedLines())
    std::cerr << format("urchin: the trace lacks events that were not written in full: {}\n",
                        count);
  return *status;
}

}  // namespace

void addTrace(CLI::App& app, Tail tail) {
  CLI::App* trace = app.add_subcommand("trace", "Run a program on Urchin and show its calls");
  const auto options = std::make_shared<TraceOptions>();
  trace->add_option("--filter", options->filter, "Only functions whose name holds a match")
      ->type_name("REGEX");
  const CLI::Option* file =
      trace->add_option("--file")->description("Write to this file, not to stdout")->type_name("F");
  trace->add_flag("--json", options->json, "Write a timeline for Perfetto");
  trace->add_flag("--summary", options->summary, "Print a table by function, not each call");
  const CLI::Option* abi = trace->add_option("--abi")
                               ->description("The release of DPC++ to serve, as for `urchin run`")
                               ->type_name("RELEASE");
  trace->prefix_command();
  trace->footer(kTraceHelp);
  trace->callback([=] {
    if (*file) options->file = file->as<std::string>();
    if (*abi) options->abi = abi->as<std::string>();
    endLike(traceProgram(programWords(trace->remaining(), tail), *options));
  });
}

}  // namespace urchin::tools
