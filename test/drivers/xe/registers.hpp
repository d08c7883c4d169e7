// An engine's registers, and the arithmetic that the MI_MATH command does on them.
#pragma once

#include <array>
#include <cstdint>

#include "command.hpp"

namespace fake_xe {

class Registers {
 public:
  // Offsets from the engine's base.
  static constexpr uint32_t kPartitionId = 0x21c;
  static constexpr uint32_t kPartitionStride = 0x3b4;
  static constexpr uint32_t kPredicateResult = 0x3bc;
  static constexpr uint32_t general(uint32_t index) { return 0x600 + 8 * index; }

  uint32_t read(uint32_t address) const;
  uint64_t readWide(uint32_t address) const {
    return read(address) | uint64_t{read(address + 4)} << 32;
  }
  void write(uint32_t address, uint32_t value) { words_[address % kBytes / 4] = value; }

  /// Runs an MI_MATH command of that many words.
  void calculate(Command command, unsigned length);

 private:
  /// Each engine's base is a multiple of this, so the remainder of an address is its offset.
  static constexpr uint32_t kBytes = 0x800;
  std::array<uint32_t, kBytes / 4> words_{};
};

}  // namespace fake_xe
