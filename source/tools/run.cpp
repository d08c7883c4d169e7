#include "base/log_setting.hpp"
#include "base/text.hpp"
#include "tools/commands.hpp"
#include "tools/error.hpp"
#include "tools/launch.hpp"

namespace urchin::tools {
namespace {

constexpr char kRunHelp[] = R"(The program and its arguments follow `--`:
  urchin run [--log LEVEL] -- PROGRAM ARGS...

Examples:
  urchin run -- ./saxpy                      Show warnings and errors
  urchin run --log debug -- ./saxpy          Also show what is loaded, and why
  UR_LOG=output:file,ur.log urchin run -- python3 train.py
                                             Send the records to a file

The exit status is the program's, or 127 if it is not found, 126 if it cannot be
executed, and 125 if urchin itself fails.)";

log::Level levelNamed(const std::string& word) {
  if (const auto level = parseLevel(word)) return *level;
  throw Error(format("--log: {} is not a level; {}", quote(word), suggest(word, log::kLevelNames)),
              ExitStatus::Usage);
}

}  // namespace

void addRun(CLI::App& app, Tail tail) {
  CLI::App* run = app.add_subcommand("run", "Run a program on Urchin");
  const CLI::Option* level = run->add_option("--log")
                                 ->type_name("LEVEL")
                                 ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast)
                                 ->description(
                                     "The least level to show: trace, debug, info, perf,\n"
                                     "suggestion, warning (the default), error or quiet");
  run->prefix_command();
  run->footer(kRunHelp);
  run->callback([=] {
    LaunchOptions options;
    if (*level) options.logLevel = levelNamed(level->as<std::string>());
    launch(programWords(run->remaining(), tail), options);
  });
}

}  // namespace urchin::tools
