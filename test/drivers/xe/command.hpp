// One command of a GPU's command stream: a header word, and then its operands.
#pragma once

#include <cstdint>

namespace fake_xe {

/// A range of bits in one of a command's 32-bit words.
struct Field {
  unsigned word, lowestBit, width = 1;
};

/// A 64-bit operand, which begins at that word.
struct WideField {
  unsigned word;
};

/// An address that begins at that word. The bits below its alignment hold something else.
struct AddressField {
  unsigned word, alignment = 4;
};

class Command {
 public:
  explicit Command(const uint32_t* words) : words_(words) {}

  uint32_t word(unsigned index) const { return __atomic_load_n(words_ + index, __ATOMIC_ACQUIRE); }

  uint32_t operator[](Field field) const {
    return word(field.word) >> field.lowestBit & (~uint32_t{0} >> (32 - field.width));
  }
  uint64_t operator[](WideField field) const {
    return word(field.word) | uint64_t{word(field.word + 1)} << 32;
  }
  uint64_t operator[](AddressField field) const {
    return (*this)[WideField{field.word}] & ~uint64_t{field.alignment - 1};
  }

 private:
  const uint32_t* words_;
};

namespace header {
inline constexpr Field kClient{0, 29, 3};
enum Client { kControl = 0, kCopy = 2, kRender = 3 };
/// A command of several words gives their number, less kLengthBias.
inline constexpr Field kLength{0, 0, 8};
inline constexpr unsigned kLengthBias = 2;
}  // namespace header

}  // namespace fake_xe
