#include "base/settings/device_selector.hpp"

#include <algorithm>

#include "base/message.hpp"
#include "base/text.hpp"

namespace urchin {
namespace {

using Filter = DeviceSelector::Filter;

constexpr std::string_view kBackendNames[] = {"opencl",     "level_zero", "cuda", "hip",
                                              "native_cpu", "offload",    "*"};
constexpr ur_backend_t kBackends[] = {UR_BACKEND_OPENCL, UR_BACKEND_LEVEL_ZERO, UR_BACKEND_CUDA,
                                      UR_BACKEND_HIP,    UR_BACKEND_NATIVE_CPU, UR_BACKEND_OFFLOAD};
constexpr std::string_view kTypeNames[] = {"cpu", "gpu", "fpga", "*", "an index"};
constexpr ur_device_type_t kTypes[] = {UR_DEVICE_TYPE_CPU, UR_DEVICE_TYPE_GPU, UR_DEVICE_TYPE_FPGA};

template <class Value, size_t Count>
std::optional<Value> lookUp(std::string_view word, const std::string_view* names,
                            const Value (&values)[Count]) {
  const size_t index = std::find(names, names + Count, lowerCase(word)) - names;
  return index < Count ? std::optional(values[index]) : std::nullopt;
}

/// parseBackend, parseDevice and parseTerm return a description of the problem, or "" on success.
std::string parseBackend(std::string_view text, Filter& filter) {
  filter = {.discards = text.starts_with('!')};
  const std::string_view name = trim(text.substr(filter.discards ? 1 : 0));
  filter.backend = lookUp(name, kBackendNames, kBackends);
  if (filter.backend || name == "*") return {};
  return format("{} is not a backend; {}", quote(name), suggest(name, kBackendNames));
}

std::string parseDevice(std::string_view text, Filter& filter) {
  const auto levels = split(text, ".");
  if (levels.size() > 3) return format("{} has more than two levels of sub-device", quote(text));
  bool afterStar = false;
  for (const std::string_view level : levels) {
    const bool isRoot = filter.levels.empty();
    const auto index = parseNumber(level);
    const auto type = isRoot ? lookUp(level, kTypeNames, kTypes) : std::nullopt;
    if (!index && !type && level != "*") {
      return isRoot ? format("{} is not a device; {}", quote(level), suggest(level, kTypeNames))
                    : format("{} is not a sub-device; use * or an index", quote(level));
    }
    if (index && afterStar) return format("{} has an index after a *", quote(text));
    afterStar = level == "*";
    filter.type = type.value_or(filter.type);
    filter.levels.push_back(index);
  }
  return {};
}

std::string parseTerm(std::string_view term, std::vector<Filter>& filters) {
  if (term.empty()) return "it is empty";
  std::optional<Filter> prefix;
  for (std::string_view piece : split(term.substr(0, term.size() - term.ends_with(',')), ",")) {
    // A backend after a comma starts a new term.
    if (const size_t colon = piece.find_first_of(":="); colon != piece.npos) {
      if (auto problem = parseBackend(piece.substr(0, colon), prefix.emplace()); !problem.empty())
        return problem;
      piece = trim(piece.substr(colon + 1));
    }
    if (!prefix) return "a term is backend:device, such as opencl:cpu or *:0";
    Filter filter = *prefix;
    if (auto problem = parseDevice(piece, filter); !problem.empty()) return problem;
    filters.push_back(std::move(filter));
  }
  return {};
}

}  // namespace

std::string_view backendName(ur_backend_t backend) {
  const size_t index = std::find(std::begin(kBackends), std::end(kBackends), backend) - kBackends;
  return index < std::size(kBackends) ? kBackendNames[index] : "";
}

bool Filter::covers(ur_backend_t of, ur_device_type_t ofType,
                    std::span<const uint32_t> path) const {
  return backend.value_or(of) == of && (type == UR_DEVICE_TYPE_ALL || type == ofType) &&
         levels.size() <= path.size() &&
         std::equal(levels.begin(), levels.end(), path.begin(),
                    [](auto level, uint32_t index) { return level.value_or(index) == index; });
}

DeviceSelector DeviceSelector::parse(std::string_view text) {
  DeviceSelector selector;
  auto terms = split(unquote(trim(text)), ";");
  if (terms.back().empty()) terms.pop_back();
  for (const std::string_view term : terms) {
    if (const std::string problem = parseTerm(term, selector.filters); !problem.empty())
      selector.problems.push_back(format("in the term {}, {}", quote(term), problem));
  }
  if (std::all_of(selector.filters.begin(), selector.filters.end(),
                  [](const Filter& filter) { return filter.discards; }))
    selector.filters.push_back({.levels = {std::nullopt}});
  return selector;
}

std::string DeviceSelector::forSycl(std::string_view text) {
  std::vector<std::string> terms;
  bool droppedAcceptingTerm = false;
  for (const std::string_view term : split(unquote(trim(text)), ";")) {
    if (std::vector<Filter> unused; !parseTerm(term, unused).empty()) {
      droppedAcceptingTerm |= !term.empty() && !term.starts_with('!');
      continue;
    }
    for (const std::string_view piece : split(term, ",")) {
      if (piece.empty()) continue;
      std::string& strict =
          piece.find_first_of(":=") == piece.npos ? terms.back() += ',' : terms.emplace_back();
      for (const char c : piece) {
        if (!trim({&c, 1}).empty()) strict += c == '=' ? ':' : c;
      }
    }
  }
  const auto discarding = std::stable_partition(terms.begin(), terms.end(),
                                                [](const auto& term) { return term[0] != '!'; });
  // If every accepting term was malformed, select no device rather than all of them.
  if (droppedAcceptingTerm && discarding == terms.begin()) return "!*:*";
  std::string joined;
  for (const std::string& term : terms) joined += (joined.empty() ? "" : ";") + term;
  return joined;
}

bool DeviceSelector::excludes(ur_backend_t backend) const {
  bool accepted = false;
  for (const Filter& filter : filters) {
    if (filter.backend.value_or(backend) != backend) continue;
    const bool all =
        filter.type == UR_DEVICE_TYPE_ALL && filter.levels.size() == 1 && !filter.levels[0];
    if (filter.discards && all) return true;
    accepted |= !filter.discards;
  }
  return !accepted;
}

bool DeviceSelector::excludes(ur_backend_t backend, ur_device_type_t type) const {
  DeviceSelector narrowed = *this;
  for (Filter& filter : narrowed.filters) {
    if (filter.type == type) filter.type = UR_DEVICE_TYPE_ALL;
  }
  std::erase_if(narrowed.filters, [](auto& filter) { return filter.type != UR_DEVICE_TYPE_ALL; });
  return narrowed.excludes(backend);
}

}  // namespace urchin
