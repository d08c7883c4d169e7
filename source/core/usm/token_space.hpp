#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace urchin {

/// Makes tokens: unique handles that take no memory of their own. A loader reads only a handle's
/// first word, which is the address of the dispatch table. So a token is the address of any word in
/// a mapping that is filled with the table's address. All such mappings share the same pages.
class TokenSpace {
 public:
  explicit TokenSpace(void* owner) : owner_(owner) {}
  TokenSpace(const TokenSpace&) = delete;
  ~TokenSpace();

  /// Returns a new token, or null if the system refuses the mapping. Addresses repeat after about
  /// 2^27 tokens. The caller must not call this from two threads at once.
  void* take();
  /// The `owner` of the space that made a token.
  static void* ownerOf(const void* token);

 private:
  void* owner_;
  std::vector<void**> ranges_;
  size_t taken_ = 0;
};

/// A token's first two words are equal. An object's second word holds its reference counts, which
/// never equal the dispatch table's address.
inline bool isToken(const void* handle) {
  const auto* words = static_cast<const uintptr_t*>(handle);
  return __atomic_load_n(words + 1, __ATOMIC_RELAXED) == words[0];
}

}  // namespace urchin
