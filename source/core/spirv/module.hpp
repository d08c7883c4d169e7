// Checks the structure of a SPIR-V module, and looks up its specialization constants.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/status.hpp"

namespace urchin::spirv {

/// Whether the bytes start as SPIR-V does, in either byte order.
bool hasMagic(std::string_view bytes);

/// Refuses a module whose structure is broken, such as a truncated one. Drivers crash on some such
/// modules, and build others into programs that lack code. The meaning of instructions is not
/// checked.
Status check(std::string_view module);

/// The size of a specialization constant, from 1 to 8 bytes. Empty if there is no such constant.
std::optional<size_t> sizeOfConstant(std::string_view module, uint32_t id);

}  // namespace urchin::spirv
