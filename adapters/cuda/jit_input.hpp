// What the driver's compiler is given, read without the driver.
#pragma once

#include <optional>
#include <string_view>

#include "base/status.hpp"

namespace urchin::cu {

enum class Form : uint8_t { Ptx, Cubin, Fatbin };

/// The driver takes no length, so this refuses what would make it read past the end.
Result<Form> formOf(std::string_view image);

/// The N of `maxrregcount=N`, if the options have it.
Result<std::optional<uint32_t>> registerLimitIn(std::string_view options);

}  // namespace urchin::cu
