// How the command fails.
#pragma once

#include <stdexcept>
#include <string>

namespace urchin::tools {

/// The statuses above 124 are those that shells and env(1) use, so they rarely clash with a
/// program's own.
enum class ExitStatus { Usage = 2, OwnFailure = 125, CannotExecute = 126, NotFound = 127 };

/// Ends the command with a message.
struct Error : std::runtime_error {
  explicit Error(const std::string& message, ExitStatus status = ExitStatus::OwnFailure)
      : std::runtime_error(message), status(status) {}

  ExitStatus status;
};

}  // namespace urchin::tools
