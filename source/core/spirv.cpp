#include "core/spirv.hpp"

#include <cstring>
#include <map>

namespace urchin::spirv {

std::optional<size_t> sizeOfConstant(std::string_view module, uint32_t id) {
  enum : uint32_t {
    TypeBool = 20,
    TypeInt = 21,
    TypeFloat = 22,
    SpecTrue = 48,
    SpecConstant = 50,
    Function = 54,
    Decorate = 71
  };
  constexpr uint32_t kSpecId = 1;
  constexpr size_t kHeaderWords = 5;
  const bool swapped = module.starts_with('\x07');
  const size_t count = module.size() / sizeof(uint32_t);
  const auto word = [&](size_t index) {
    uint32_t value = 0;
    if (index < count) std::memcpy(&value, &module[index * sizeof value], sizeof value);
    return swapped ? __builtin_bswap32(value) : value;
  };
  // Decorations come before types, types before constants, and all of them before functions.
  std::optional<uint32_t> target;
  std::map<uint32_t, size_t> bytesOfType;
  for (size_t at = kHeaderWords; word(at) >> 16 != 0; at += word(at) >> 16) {
    const uint32_t opcode = word(at) & 0xffff;
    if (opcode == Function) break;
    if (opcode == Decorate && word(at + 2) == kSpecId && word(at + 3) == id) target = word(at + 1);
    if (opcode == TypeBool) bytesOfType[word(at + 1)] = 1;
    if (opcode == TypeInt || opcode == TypeFloat) bytesOfType[word(at + 1)] = word(at + 2) / 8;
    if (opcode < SpecTrue || opcode > SpecConstant || target != word(at + 2)) continue;
    const size_t bytes = bytesOfType[word(at + 1)];
    if (bytes >= 1 && bytes <= sizeof(uint64_t)) return bytes;
  }
  return std::nullopt;
}

}  // namespace urchin::spirv
