// What `urchin info` shows.
#pragma once

#include "tools/devices/inventory.hpp"

namespace urchin::tools::info {

struct Options {
  bool verbose = false;
  bool json = false;
  bool ignoreSelector = false;
};

/// One query's answer.
struct Answer {
  const char* name;
  ur_result_t result;
  /// There is exactly one value, unless the answer is a list or the query failed.
  std::vector<std::string> values;
  bool isList = false;
  /// Whether the values are numbers or truth values.
  bool isLiteral = false;
};

/// An adapter, a platform or a device. `answers` is filled in only for `--verbose`.
template <class Found>
struct Listed : Found {
  std::vector<Answer> answers;
};

struct ListedPlatform : Listed<FoundPlatform> {
  std::vector<Listed<FoundDevice>> devices;
};

struct ListedAdapter : Listed<FoundAdapter> {
  std::vector<ListedPlatform> platforms;
};

struct Listing {
  std::string loader;
  std::vector<std::string> layers;
  std::vector<ListedAdapter> adapters;
  /// The selector that was applied, or empty.
  std::string selector;
  size_t shown = 0;
};

Listing gather(const Options& options);
std::string asText(const Listing& listing);
std::string asJson(const Listing& listing);

}  // namespace urchin::tools::info
