// {fmt} is compiled into this file alone, so that our libraries need no libfmt at run time and the
// other files build quickly.
#define FMT_HEADER_ONLY

#include "base/message.hpp"

#include <fmt/format.h>

namespace urchin {

std::string formatErased(fmt::string_view text, fmt::format_args args) {
  return fmt::vformat(text, args);
}

}  // namespace urchin
