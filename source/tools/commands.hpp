#pragma once

#include <CLI/CLI.hpp>
#include <span>

namespace urchin::tools {

/// The command line from its first `--` on. CLI11 never sees it, as it would rewrite some words.
using Tail = std::span<char* const>;

/// Each of these adds one subcommand, which runs when the command line is parsed.
void addRun(CLI::App& app, Tail tail);
void addTrace(CLI::App& app, Tail tail);
void addDoctor(CLI::App& app, Tail tail);
void addInfo(CLI::App& app);
void addConfig(CLI::App& app);

}  // namespace urchin::tools
