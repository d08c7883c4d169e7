#include "tools/common/terminal.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "base/message.hpp"
#include "tools/common/error.hpp"

namespace urchin::tools {

std::string coloured(Colour colour, std::string_view text) {
  const char* refusal = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  if (!isatty(STDOUT_FILENO) || (refusal && *refusal) ||
      (terminal && std::string_view(terminal) == "dumb"))
    return std::string(text);
  return format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), text);
}

std::string printable(std::string_view text) {
  std::string result;
  for (const unsigned char c : text)
    result += c < ' ' || c == 0x7f ? format("\\x{:02x}", c) : std::string(1, static_cast<char>(c));
  return result;
}

void show(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    throw Error(format("cannot write the output: {}", std::strerror(errno)));
}

}  // namespace urchin::tools
