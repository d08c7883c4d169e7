#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace urchin {

/// Handles that take no memory. All that a loader reads of a handle is its first word, the address
/// of the dispatch table. So a token is any word in a range that is filled with that address, and
/// all ranges map the same pages. The caller serializes `take`.
class TokenSpace {
 public:
  explicit TokenSpace(void* owner) : owner_(owner) {}
  TokenSpace(const TokenSpace&) = delete;
  ~TokenSpace();

  /// Null if the system refuses the mapping. Addresses come round again after 2^27 tokens.
  void* take();
  static void* ownerOf(const void* token);

 private:
  void* owner_;
  std::vector<void**> ranges_;
  size_t taken_ = 0;
};

/// An object's second word has its counts, which are never a table's address.
inline bool isToken(const void* handle) {
  const auto* words = static_cast<const uintptr_t*>(handle);
  return __atomic_load_n(words + 1, __ATOMIC_RELAXED) == words[0];
}

}  // namespace urchin
