// Writes text for a terminal.
#pragma once

#include <string>
#include <string_view>

namespace urchin::tools {

enum class Colour { Bold = 1, Faint = 2, Red = 31, Green = 32, Yellow = 33 };

/// The text in a colour, or unchanged unless the standard output is a terminal that wants colour.
std::string coloured(Colour colour, std::string_view text);

/// The text with control characters spelt out, so that a name cannot break a line or drive the
/// terminal.
std::string printable(std::string_view text);

/// Writes to the standard output, and throws if that fails.
void show(std::string_view text);

}  // namespace urchin::tools
