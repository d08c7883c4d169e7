// The command line of `urchin run`.
#include "base/settings/log_setting.hpp"
#include "base/text.hpp"
#include "tools/commands.hpp"
#include "tools/common/error.hpp"
#include "tools/run/launch.hpp"

namespace urchin::tools {
namespace {

constexpr char kRunHelp[] = R"(The program and its arguments follow `--`:
  urchin run [--log LEVEL] [--keep-intel BACKENDS] [--abi RELEASE] [--device-per-rank]
             -- PROGRAM ARGS...

Examples:
  urchin run -- ./saxpy                      Show warnings and errors
  urchin run --log debug -- ./saxpy          Also show what is loaded, and why
  urchin run --keep-intel level_zero -- ./saxpy
                                             Use Intel's adapter for that backend
  UR_LOG=output:file,ur.log urchin run -- python3 train.py
                                             Send the records to a file
  UR_LOG=output:file,ur-%r.log mpirun -n 2 urchin run --device-per-rank -- ./solver
                                             Give each rank a device and a log

The exit status is the program's, or 127 if it is not found, 126 if it cannot be
executed, and 125 if urchin itself fails.)";

log::Level levelNamed(const std::string& word) {
  if (const auto level = parseLevel(word)) return *level;
  throw Error(format("--log: {} is not a level; {}", quote(word), suggest(word, log::kLevelNames)),
              ExitStatus::Usage);
}

}  // namespace

void addRun(CLI::App& app, DashedWords tail) {
  CLI::App* run = app.add_subcommand("run", "Run a program on Urchin");
  const CLI::Option* level = run->add_option("--log")
                                 ->type_name("LEVEL")
                                 ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast)
                                 ->description(
                                     "The least level to show: trace, debug, info, perf,\n"
                                     "suggestion, warning (the default), error or quiet");
  const CLI::Option* keepIntel = run->add_option("--keep-intel")
                                     ->type_name("BACKENDS")
                                     ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
                                     ->description(
                                         "Use Intel's adapter in place of Urchin's for these,\n"
                                         "such as level_zero or level_zero,opencl");
  const CLI::Option* abi = run->add_option("--abi")
                               ->type_name("RELEASE")
                               ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast)
                               ->description(
                                   "The release of DPC++ to serve, such as 2026.0. By "
                                   "default,\nthat of the libsycl which the program uses");
  const CLI::Option* perRank =
      run->add_flag("--device-per-rank")
          ->description("Under mpirun or srun, give each rank on a machine\na device of its own");
  run->prefix_command();
  run->footer(kRunHelp);
  run->callback([=] {
    LaunchOptions options;
    if (*level) options.logLevel = levelNamed(level->as<std::string>());
    if (*keepIntel) options.keepIntel = CLI::detail::join(keepIntel->results(), ",");
    if (*abi) options.abi = abi->as<std::string>();
    options.devicePerRank = perRank->as<bool>();
    launch(programWords(run->remaining(), tail), options);
  });
}

}  // namespace urchin::tools
