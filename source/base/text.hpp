// Helpers for parsing what users type, and for quoting it in messages.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace urchin {

std::string_view trim(std::string_view text, std::string_view unwanted = " \t\r\n");

/// Removes one pair of matching quotes from around the text, if it has them.
std::string_view unquote(std::string_view text);

/// These change only ASCII letters, so the application's locale does not affect them.
std::string lowerCase(std::string_view text);
std::string upperCase(std::string_view text);

/// The trimmed pieces between any of the separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// Parses a text that consists only of decimal digits. Fails on anything else, and on overflow.
std::optional<uint32_t> parseNumber(std::string_view text);

/// The candidate of which `word` is probably a misspelling, ignoring case. Empty if none is close.
std::string_view nearest(std::string_view word, std::span<const std::string_view> candidates);

/// Advice for an invalid word: "use a, b or c", with "(did you mean 'a'?)" if one is close.
std::string suggest(std::string_view word, std::span<const std::string_view> allowed);

/// Quotes a text for a message. Control characters are escaped, and a long text is cut short.
std::string quote(std::string_view text);

/// The name of a kernel, function or variable as its source spells it. A symbol that is not mangled
/// is returned unchanged.
std::string demangle(std::string_view symbol);
inline std::string quoteSymbol(std::string_view symbol) { return quote(demangle(symbol)); }

}  // namespace urchin
