#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/status.hpp"

namespace urchin::spirv {

/// Whether the bytes start as SPIR-V does, in either byte order.
bool hasMagic(std::string_view bytes);

/// Refuses a module whose outline is broken, as after a cut. Drivers crash on some of those, and
/// build others into programs that lack code. It does not look at what instructions mean.
Status check(std::string_view module);

/// The bytes in a specialization constant, from 1 to 8. Nothing if the module has no such constant.
std::optional<size_t> sizeOfConstant(std::string_view module, uint32_t id);

}  // namespace urchin::spirv
