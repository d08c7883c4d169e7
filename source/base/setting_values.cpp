#include "base/setting_values.hpp"

#include <unistd.h>

#include <algorithm>

#include "base/text.hpp"

namespace urchin {
namespace {

constexpr std::string_view kSeparators = ",;:\n";

size_t endOfPath(std::string_view text) {
  constexpr int kMostSeparatorsInPath = 8;
  const auto nextSeparator = [&](size_t from) {
    return std::min(text.find_first_of(kSeparators, from), text.size());
  };
  if (text[0] == '"' || text[0] == '\'') {
    const size_t close = text.find(text[0], 1);
    if (close != text.npos) return nextSeparator(close);
  }
  size_t best = nextSeparator(0);
  size_t end = best;
  for (int i = 0; i < kMostSeparatorsInPath && end < text.size(); ++i) {
    end = nextSeparator(end + 1);
    if (access(std::string(trim(text.substr(0, end))).c_str(), F_OK) == 0) best = end;
  }
  return best;
}

}  // namespace

std::optional<bool> parseSwitch(std::string_view text) {
  const std::string word = lowerCase(unquote(trim(text)));
  if (word == "on" || word == "1" || word == "true" || word == "yes") return true;
  if (word == "off" || word == "0" || word == "false" || word == "no") return false;
  return std::nullopt;
}

std::vector<std::string> parsePaths(std::string_view text) {
  std::vector<std::string> paths;
  while (!(text = trim(text)).empty()) {
    const size_t end = endOfPath(text);
    const std::string_view path = unquote(trim(text.substr(0, end)));
    if (!path.empty()) paths.emplace_back(path);
    text.remove_prefix(std::min(text.size(), end + 1));
  }
  return paths;
}

}  // namespace urchin
