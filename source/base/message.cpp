#include "base/message.hpp"

// {fmt} is compiled into this file alone, so that our libraries need no libfmt at run time.
#include <fmt/format-inl.h>

namespace urchin {

std::string formatErased(fmt::string_view text, fmt::format_args args) {
  return fmt::vformat(text, args);
}

}  // namespace urchin
