// Runs a program on Urchin and reports its calls.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace urchin::tools {

struct TraceOptions {
  std::string filter;
  std::optional<std::string> file;
  std::optional<std::string> abi;
  bool json = false;
  bool summary = false;

  bool ownsStdout() const { return json && !file; }
};

/// Runs the program and its arguments in `words`, writes the trace, and then ends this process as
/// the program ended.
[[noreturn]] void runTraced(std::vector<std::string> words, const TraceOptions& options);

}  // namespace urchin::tools
