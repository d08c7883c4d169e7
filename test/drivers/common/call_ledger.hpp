// Counts a test driver's calls, and picks the one that a test wants to fail.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace test_driver {

/// The driver's lock guards it. The names that it counts must last forever.
class CallLedger {
 public:
  void count(std::string_view name) {
    ++total_;
    ++byName_[name];
  }

  uint64_t calls(const char* name) const {
    if (!name) return total_;
    auto found = byName_.find(name);
    return found == byName_.end() ? 0 : found->second;
  }

  void resetCalls() {
    total_ = 0;
    byName_.clear();
  }

  /// Arms a failure of the `nth` call with that name, or with any name if it is null.
  void fail(const char* name, uint64_t nth, int result) {
    target_ = name ? name : "";
    countdown_ = nth;
    result_ = result;
    if (nth != 0) hit_ = {};
  }

  /// The result that this call has to fail with, if any.
  std::optional<int> failure(std::string_view name) {
    if (countdown_ == 0 || (!target_.empty() && target_ != name)) return {};
    if (--countdown_ != 0) return {};
    hit_ = name;
    return result_;
  }

  std::string_view failedFunction() const { return hit_; }

 private:
  uint64_t total_ = 0;
  std::map<std::string_view, uint64_t> byName_;
  std::string target_;
  uint64_t countdown_ = 0;
  int result_ = 0;
  std::string_view hit_;
};

}  // namespace test_driver
