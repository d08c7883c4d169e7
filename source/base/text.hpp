#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace urchin {

std::string_view trim(std::string_view text, std::string_view unwanted = " \t\r\n");

/// Without one pair of matching quotes around it.
std::string_view unquote(std::string_view text);

/// ASCII only, so that the host program's locale changes nothing.
std::string lowerCase(std::string_view text);
std::string upperCase(std::string_view text);

/// The trimmed pieces between any of the separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// The value of a text that is all decimal digits and fits.
std::optional<uint32_t> parseNumber(std::string_view text);

/// The candidate that `word` is probably a slip for, whatever the case. Empty if none is close.
std::string_view nearest(std::string_view word, std::span<const std::string_view> candidates);

/// "use a, b or c", then the nearest match if there is one.
std::string suggest(std::string_view word, std::span<const std::string_view> allowed);

/// In quotes, on one line and of bounded length, for a message.
std::string quote(std::string_view text);

/// The name of a kernel, function or variable as its source spells it. One that is not mangled
/// stays as it is.
std::string demangle(std::string_view symbol);
inline std::string quoteSymbol(std::string_view symbol) { return quote(demangle(symbol)); }

}  // namespace urchin
