#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace urchin::spirv {

/// The bytes in a specialization constant, from 1 to 8. Nothing if the module has no such constant.
std::optional<size_t> sizeOfConstant(std::string_view module, uint32_t id);

}  // namespace urchin::spirv
