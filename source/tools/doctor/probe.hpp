// The doctor runs a driver's code only in a probe: a child process of this same executable. A probe
// reports each step before it takes it, so that a crash or a hang can be traced to that step.
#pragma once

#include <optional>
#include <span>

#include "base/installation/diagnosis.hpp"
#include "base/installation/release.hpp"
#include "tools/common/child.hpp"

namespace urchin::tools::doctor {

/// A message from a probe, or a request to one: its kind, then its fields.
using Message = std::vector<std::string>;

std::string encode(const Message& message);
std::vector<Message> decodeAll(std::string_view bytes);

struct ProbeResult {
  /// The fields of each message of one kind.
  std::vector<Message> all(std::string_view kind) const;

  std::vector<Message> messages;
  /// How the probe crashed, hung or exited early, if it did.
  std::optional<Diagnosis> abnormalEnd;
};

/// Starts probes, and holds the conditions in which they run.
struct Prober {
  /// Runs one probe. The request names one of those in probes.cpp, then gives its arguments.
  ProbeResult run(const Message& request, Variables changes = {}) const;

  Seconds timeout;
  Variables variables;
  /// Libraries that a probe opens first, because the program would have them by the time that it
  /// loads a driver.
  std::vector<std::string> libraries;
  /// The release whose loader and adapters are probed.
  Release release = ownRelease();
  /// The program or library whose own kernels are to be built, or nothing.
  std::string kernelFile;
};

/// As the first argument, this makes the process a probe. The release, the libraries, `--` and the
/// request follow.
inline constexpr char kProbeOption[] = "--doctor-probe";

inline constexpr char kLoadingAdapter[] = "loading the adapter";

/// These two run in the probe. `words` are the arguments after `kProbeOption`.
[[noreturn]] void serveProbe(std::span<char* const> words);
void sendToParent(const Message& message);

}  // namespace urchin::tools::doctor
