// Parses the binaries and options for the driver's compiler, without calling the driver.
#pragma once

#include <optional>
#include <string_view>

#include "base/status.hpp"

namespace urchin::cu {

enum class Form : uint8_t { Ptx, Cubin, Fatbin };

/// Identifies a binary's format. The driver's loader takes no length, so this also refuses a binary
/// that would make the driver read past its end.
Result<Form> formOf(std::string_view image);

/// The N of `maxrregcount=N`, if the options have it.
Result<std::optional<uint32_t>> registerLimitIn(std::string_view options);

}  // namespace urchin::cu
