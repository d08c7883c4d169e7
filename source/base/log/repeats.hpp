// Suppresses repeated warnings.
#pragma once

#include <set>

#include "base/log/record.hpp"

namespace urchin::log {

/// Remembers the warnings and advice that one destination has received, so that each is given once.
class Repeats {
 public:
  /// Remembers the record, and returns false if it is a repeat. Only the levels from Perf to
  /// Warning are ever treated as repeats.
  bool isNew(const Record& record) {
    constexpr size_t kMostRemembered = 4096;
    if (record.level <= Level::Info || record.level >= Level::Error) return true;
    if (seen_.size() == kMostRemembered) seen_.clear();
    return seen_.insert(std::hash<std::string_view>()(record.message)).second;
  }

 private:
  std::set<size_t> seen_;
};

}  // namespace urchin::log
