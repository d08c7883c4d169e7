// The command line of `urchin trace`.
#include <memory>

#include "tools/commands.hpp"
#include "tools/run/launch.hpp"
#include "tools/trace/trace.hpp"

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
  mpirun -n 2 urchin trace --file trace-%r.txt -- ./solver
                                             Write a file for each rank

The exit status is the program's, or 127 if it is not found, 126 if it cannot be
executed, and 125 if urchin itself fails or the trace of a successful run lacks calls.)";

}  // namespace

void addTrace(CLI::App& app, DashedWords tail) {
  CLI::App* trace = app.add_subcommand("trace", "Run a program on Urchin and show its calls");
  const auto options = std::make_shared<TraceOptions>();
  trace->add_option("--filter", options->filter, "Only functions whose name holds a match")
      ->type_name("REGEX");
  const CLI::Option* file = trace->add_option("--file")
                                ->description(
                                    "Write to this file, not to stdout. %p is the\nprogram's "
                                    "process id and %r its MPI rank")
                                ->type_name("F");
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
    runTraced(programWords(trace->remaining(), tail), *options);
  });
}

}  // namespace urchin::tools
