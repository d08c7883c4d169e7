// The command lines of `doctor` and `info`.
#include <unistd.h>

#include <cstdio>
#include <memory>

#include "tools/commands.hpp"
#include "tools/common/terminal.hpp"
#include "tools/doctor/doctor.hpp"
#include "tools/info/listing.hpp"
#include "tools/run/launch.hpp"

namespace urchin::tools {
namespace {

constexpr char kDoctorHelp[] = R"(Examples:
  urchin doctor                   Find out why a device is missing
  urchin doctor -- ./saxpy        Also check the libsycl that a program would load,
                                  and build its kernels; the program is not run
  urchin doctor --json            The same report, for a script

The exit status is 0 if some device works and nothing hides it, and 1 if not.)";

constexpr char kInfoHelp[] = R"(Examples:
  urchin info                             List devices with their selector ids
  urchin info --verbose --json            Answer every query, for a script
  urchin info --ignore-device-selector    Also list what ONEAPI_DEVICE_SELECTOR hides

`urinfo` is another name for `urchin info`.)";

}  // namespace

void addDoctor(CLI::App& app, DashedWords tail) {
  CLI::App* command = app.add_subcommand("doctor", "Explain why a device is missing");
  const CLI::Option* json = command->add_flag("--json")->description("Write JSON");
  const auto timeout = std::make_shared<double>(10);
  command->add_option("--timeout", *timeout, "How long a driver may take over one step")
      ->type_name("SECONDS")
      ->capture_default_str();
  command->prefix_command();
  command->footer(kDoctorHelp);
  command->callback([=] {
    if (!(*timeout > 0)) throw CLI::ValidationError("--timeout", "it must be more than 0");
    std::optional<std::string> program;
    if (!command->remaining().empty() || !tail.empty())
      program = programWords(command->remaining(), tail).front();
    const doctor::Report report = doctor::examine(program, Seconds(*timeout));
    show(*json ? asJson(report) : asText(report));
    if (report.working.empty()) std::exit(EXIT_FAILURE);
  });
}

void addInfo(CLI::App& app) {
  CLI::App* command = app.add_subcommand("info", "List layers, adapters, platforms and devices");
  const auto options = std::make_shared<info::Options>();
  command->add_flag("-v,--verbose", options->verbose, "Show the answer to every query");
  command->add_flag("--json", options->json, "Write JSON");
  command->add_flag("--ignore-device-selector", options->ignoreSelector,
                    "List devices that ONEAPI_DEVICE_SELECTOR excludes too");
  command->set_version_flag("--version", "urchin " URCHIN_VERSION);
  command->footer(kInfoHelp);
  command->callback([=] {
    // A trace or a driver may print to stdout. Send that to stderr, so that the JSON stays valid.
    const int output = dup(STDOUT_FILENO);
    if (options->json) dup2(STDERR_FILENO, STDOUT_FILENO);
    const info::Listing listing = info::gather(*options);
    std::fflush(stdout);
    dup2(output, STDOUT_FILENO);
    show(options->json ? asJson(listing) : asText(listing));
  });
}

}  // namespace urchin::tools
