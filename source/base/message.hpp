// Formatting of messages, and the names of enumerators for use in them.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <type_traits>

#include "base/names.hpp"

namespace urchin {

/// A place in Urchin's source. As a default argument, a Location records the call site.
struct Location {
  constexpr Location(const char* file = __builtin_FILE(), int line = __builtin_LINE())
      : file(file), line(line) {}

  const char* file;
  int line;
};

/// A format string, checked when it is compiled, and the place where it was written.
template <class... Args>
struct LocatedFormat {
  consteval LocatedFormat(const char* text, const char* file = __builtin_FILE(),
                          int line = __builtin_LINE())
      : text(text), where(file, line) {}

  fmt::format_string<const Args&...> text;
  Location where;
};

template <class... Args>
using Format = LocatedFormat<std::type_identity_t<Args>...>;

/// Formats type-erased arguments. It is out of line so that only one file compiles {fmt}.
std::string formatErased(fmt::string_view text, fmt::format_args args);

template <class... Args>
std::string format(Format<Args...> message, const Args&... args) {
  return formatErased(message.text, fmt::make_format_args(args...));
}

/// An enumerator's name, or its number if it has none.
template <class Enum>
std::string nameOf(const Enum& value) {
  const char* name = findName<Enum>(numberIn(value));
  return name ? name : std::to_string(numberIn(value));
}

/// The names of the set bits, joined by " | ".
template <class Flag>
std::string namesOf(uint32_t flags) {
  std::string text;
  for (uint32_t bit = 1; bit != 0; bit <<= 1) {
    if ((flags & bit) == 0) continue;
    const char* name = findName<Flag>(bit);
    text += (text.empty() ? "" : " | ") + (name ? name : urchin::format("{:#x}", bit));
  }
  return text.empty() ? "0" : text;
}

}  // namespace urchin
