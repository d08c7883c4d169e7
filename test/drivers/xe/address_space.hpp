// The GPU's view of memory: which of its addresses are bound, and to which bytes of this process.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>

namespace fake_xe {

/// The exit status of a process whose GPU has touched memory that is not bound.
inline constexpr int kPageFaultStatus = 86;

class AddressSpace {
 public:
  void bind(uint64_t address, std::span<std::byte> memory);
  void unbind(uint64_t address, uint64_t size);

  /// The bytes from the address to the end of its binding. Empty if it is not bound.
  std::span<std::byte> find(uint64_t address) const;

  // The rest end the process on an address that is not bound. The purpose goes into the message.
  std::span<std::byte> reach(uint64_t address, const char* purpose) const;
  /// The size is 4 or 8. Both are atomic, since the host polls and writes the same words.
  uint64_t load(uint64_t address, size_t size, const char* purpose) const;
  void store(uint64_t address, uint64_t value, size_t size, const char* purpose) const;
  void copy(uint64_t to, uint64_t from, uint64_t size) const;
  void fill(uint64_t to, std::byte value, uint64_t size) const;

 private:
  std::map<uint64_t, std::span<std::byte>> bindings_;
};

}  // namespace fake_xe
