#pragma once

#include <string_view>

/// What holds for each parser whatever the text. The fuzzers and the property tests share these,
/// which throw std::logic_error with the rule that was broken.
namespace urchin::invariants {

void require(bool holds, const char* rule);

void logSetting(std::string_view text);
void selector(std::string_view text);
void paths(std::string_view text);
void configFile(std::string_view text);

}  // namespace urchin::invariants
