#include "base/text.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <memory>

#include "base/message.hpp"

namespace urchin {
namespace {

std::string shiftLetters(std::string_view text, char from, char to) {
  std::string result(text);
  for (char& c : result) {
    if (c >= from && c <= from + 25) c = static_cast<char>(c - from + to);
  }
  return result;
}

/// How many insertions, deletions, changes and swaps of adjacent letters turn `a` into `b`.
size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::vector<size_t>> cost(a.size() + 1, std::vector<size_t>(b.size() + 1));
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                             cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost[a.size()][b.size()];
}

}  // namespace

std::string_view trim(std::string_view text, std::string_view unwanted) {
  const size_t first = text.find_first_not_of(unwanted);
  if (first == std::string_view::npos) return text.substr(0, 0);
  return text.substr(first, text.find_last_not_of(unwanted) - first + 1);
}

std::string_view unquote(std::string_view text) {
  const bool quoted = text.size() >= 2 && (text[0] == '"' || text[0] == '\'') &&
                      text.find(text[0], 1) == text.size() - 1;
  return quoted ? text.substr(1, text.size() - 2) : text;
}

std::string lowerCase(std::string_view text) { return shiftLetters(text, 'A', 'a'); }
std::string upperCase(std::string_view text) { return shiftLetters(text, 'a', 'A'); }

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  while (true) {
    const size_t end = text.find_first_of(separators);
    pieces.push_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

std::optional<uint32_t> parseNumber(std::string_view text) {
  uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::string_view nearest(std::string_view word, std::span<const std::string_view> candidates) {
  const std::string typed = lowerCase(word);
  std::string_view best;
  size_t limit = std::clamp<size_t>(word.size() / 3, 1, 3) + 1;
  for (const std::string_view candidate : candidates) {
    if (word.size() >= candidate.size() + limit) continue;
    const size_t distance = editDistance(typed, lowerCase(candidate));
    if (distance < limit && distance < candidate.size()) {
      limit = distance;
      best = candidate;
    }
  }
  return best;
}

std::string suggest(std::string_view word, std::span<const std::string_view> allowed) {
  std::string text = "use ";
  for (size_t i = 0; i < allowed.size(); ++i) {
    if (i > 0) text += i + 1 == allowed.size() ? " or " : ", ";
    text += allowed[i];
  }
  const std::string_view near = nearest(word, allowed);
  return near.empty() ? text : format("{} (did you mean '{}'?)", text, near);
}

std::string quote(std::string_view text) {
  constexpr size_t kLongest = 400;
  std::string result = "'";
  for (const unsigned char c : text.substr(0, kLongest))
    result += c < ' ' || c == 0x7f ? format("\\x{:02x}", c) : std::string(1, static_cast<char>(c));
  return result + (text.size() > kLongest ? "...'" : "'");
}

std::string demangle(std::string_view symbol) {
  if (!symbol.starts_with("_Z")) return std::string(symbol);
  // SYCL names a kernel by the symbol of a type's name, which would read "typeinfo name for ...".
  constexpr std::string_view kTypeName = "_ZTS";
  const std::string mangled(symbol.substr(symbol.starts_with(kTypeName) ? kTypeName.size() : 0));
  const std::unique_ptr<char, void (*)(void*)> readable(
      __cxxabiv1::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr), std::free);
  return std::string(readable ? readable.get() : symbol);
}

}  // namespace urchin
