#include "base/settings/config_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "base/os/library.hpp"
#include "base/text.hpp"

namespace urchin {
namespace {

constexpr size_t kLargestFile = size_t{64} * 1024;

/// A `#` starts a comment only after a space and outside quotes, since a path may hold one.
std::string_view withoutComment(std::string_view value) {
  for (size_t i = 0; i < value.size(); ++i) {
    const char c = value[i];
    if (c == '#' && i > 0 && (value[i - 1] == ' ' || value[i - 1] == '\t'))
      return value.substr(0, i);
    const size_t close = c == '"' || c == '\'' ? value.find(c, i + 1) : value.npos;
    if (close != value.npos) i = close;
  }
  return value;
}

/// Returns the problem with the line, if there is one.
std::string parseLine(std::string_view line, ConfigEntry& entry) {
  // `export` is allowed so that a shell can read the same file.
  if (line.starts_with("export ")) line = trim(line.substr(line.find(' ')));
  const size_t separator = line.find_first_of("=:");
  entry.name = upperCase(unquote(trim(line.substr(0, separator))));
  if (separator == line.npos || entry.name.empty() ||
      entry.name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") != line.npos)
    return format("{} is not NAME=VALUE", quote(line));
  const std::string_view value = trim(withoutComment(line.substr(separator + 1)));
  if ((value.starts_with('"') || value.starts_with('\'')) && value.find(value[0], 1) == value.npos)
    return format("the value of {} has no closing quote", entry.name);
  entry.value = unquote(value);
  return {};
}

}  // namespace

std::vector<ConfigEntry> parseConfig(std::string_view text, std::vector<std::string>& problems) {
  if (text.find('\0') != text.npos) {
    problems.emplace_back("it has NUL bytes, as UTF-16 does; save it as UTF-8");
    return {};
  }
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  std::vector<ConfigEntry> entries;
  for (size_t number = 1; !text.empty(); ++number) {
    const size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view line = trim(text.substr(0, end));
    text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
    if (line.empty() || line[0] == '#' || line[0] == ';') continue;
    ConfigEntry entry{.line = number};
    if (const std::string problem = parseLine(line, entry); problem.empty()) {
      entries.push_back(std::move(entry));
    } else {
      problems.push_back(format("line {}: {}", number, problem));
    }
  }
  return entries;
}

std::vector<std::string> usualConfigPaths() {
  std::vector<std::string> paths;
  const char* xdg = secure_getenv("XDG_CONFIG_HOME");
  const char* home = secure_getenv("HOME");
  if (xdg && xdg[0] == '/') {
    paths.push_back(format("{}/urchin/urchin.conf", xdg));
  } else if (home && home[0] == '/') {
    paths.push_back(format("{}/.config/urchin/urchin.conf", home));
  }
  // The file that holds this code is in PREFIX/lib or PREFIX/bin, which gives the prefix.
  std::string prefix = Library::fileHolding(&kLargestFile);
  for (int i = 0; i < 2; ++i) prefix = prefix.substr(0, prefix.rfind('/'));
  paths.push_back((prefix == "/usr" ? "" : prefix) + "/etc/urchin.conf");
  return paths;
}

Result<std::string> readConfigFile(const std::string& path) {
  // O_NONBLOCK keeps a pipe that nobody writes from stopping the program.
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  std::string text(kLargestFile + 1, '\0');
  const ssize_t size = file < 0 ? -1 : read(file, text.data(), text.size());
  const int error = errno;
  if (file >= 0) close(file);
  if (size < 0) return fail(UR_RESULT_ERROR_INVALID_VALUE, "{}", std::strerror(error));
  if (static_cast<size_t>(size) > kLargestFile)
    return fail(UR_RESULT_ERROR_INVALID_SIZE, "it is larger than {} bytes", kLargestFile);
  text.resize(size);
  return text;
}

}  // namespace urchin
