// Anything that runs a driver's code is a probe: another run of this executable, which tells each
// step as it takes it.
#pragma once

#include <optional>
#include <span>

#include "base/installation/diagnosis.hpp"
#include "base/installation/release.hpp"
#include "tools/common/child.hpp"

namespace urchin::tools::doctor {

/// Its kind, then its fields.
using Message = std::vector<std::string>;

std::string encode(const Message& message);
std::vector<Message> decodeAll(std::string_view bytes);

struct Probed {
  /// The fields of each message of one kind.
  std::vector<Message> all(std::string_view kind) const;

  std::vector<Message> messages;
  /// How it crashed or hung, if it did.
  std::optional<Diagnosis> mishap;
};

/// The kind of process that probes run in.
struct Prober {
  /// A request names a probe of probes.cpp, then gives its arguments.
  Probed run(const Message& request, Variables changes = {}) const;

  Seconds timeout;
  Variables variables;
  /// Opened first, as a program would have by the time that it loads a driver.
  std::vector<std::string> libraries;
  /// Whose loader and adapters are probed.
  Release release = ownRelease();
  /// The program or library whose own kernels are to be built, or nothing.
  std::string kernelFile;
};

/// As the first argument, it makes this a probe. The release, the libraries, `--` and the request
/// follow.
inline constexpr char kProbeWord[] = "--doctor-probe";

inline constexpr char kLoadingAdapter[] = "loading the adapter";

/// The child's side.
[[noreturn]] void serveProbe(std::span<char* const> words);
void tell(const Message& message);

}  // namespace urchin::tools::doctor
