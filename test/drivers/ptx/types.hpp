// PTX's fundamental types, and how their values lie in a 64-bit register.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

namespace ptx {

__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

// clang-format off
enum class Type : uint8_t {
  Pred, B8, B16, B32, B64, U8, U16, U32, U64, S8, S16, S32, S64,
  U16x2, S16x2, F16, F16x2, BF16, BF16x2, F32, F64
};

struct TypeFacts {
  std::string_view name;
  uint8_t size;
};

inline constexpr std::array<TypeFacts, 21> kTypeFacts{{
  {"pred", 1}, {"b8", 1}, {"b16", 2}, {"b32", 4}, {"b64", 8},
  {"u8", 1}, {"u16", 2}, {"u32", 4}, {"u64", 8}, {"s8", 1}, {"s16", 2}, {"s32", 4}, {"s64", 8},
  {"u16x2", 4}, {"s16x2", 4}, {"f16", 2}, {"f16x2", 4}, {"bf16", 2}, {"bf16x2", 4},
  {"f32", 4}, {"f64", 8}
}};
// clang-format on

constexpr uint32_t sizeOf(Type type) { return kTypeFacts[static_cast<size_t>(type)].size; }
constexpr uint32_t widthOf(Type type) { return 8 * sizeOf(type); }

constexpr std::optional<Type> typeNamed(std::string_view name) {
  for (size_t index = 0; index < kTypeFacts.size(); ++index)
    if (kTypeFacts[index].name == name) return static_cast<Type>(index);
  return std::nullopt;
}

struct Types {
  constexpr Types(Type type) : bits(1U << static_cast<unsigned>(type)) {}
  constexpr bool has(Type type) const { return (bits & Types(type).bits) != 0; }

  uint32_t bits;
};

constexpr Types operator|(Types left, Types right) {
  left.bits |= right.bits;
  return left;
}
constexpr Types operator|(Type left, Type right) { return Types(left) | Types(right); }

inline constexpr Types kBits = Type::B16 | Type::B32 | Type::B64;
inline constexpr Types kUnsigned = Type::U16 | Type::U32 | Type::U64;
inline constexpr Types kSigned = Type::S16 | Type::S32 | Type::S64;
inline constexpr Types kIntegers = kUnsigned | kSigned;
inline constexpr Types kWideIntegers = Type::U32 | Type::U64 | Type::S32 | Type::S64;
inline constexpr Types kIntegerPairs = Type::U16x2 | Type::S16x2;
inline constexpr Types kHalfPairs = Type::F16x2 | Type::BF16x2;
inline constexpr Types kHalves = Type::F16 | Type::BF16 | kHalfPairs;
inline constexpr Types kReals = Type::F32 | Type::F64;
inline constexpr Types kFloats = kHalves | kReals;

constexpr bool isSigned(Type type) { return (kSigned | Type::S8).has(type); }

/// The type of each half of a pair. Any other type is its own element.
constexpr Type elementOf(Type type) {
  switch (type) {
    case Type::U16x2: return Type::U16;
    case Type::S16x2: return Type::S16;
    case Type::F16x2: return Type::F16;
    case Type::BF16x2: return Type::BF16;
    default: return type;
  }
}

constexpr uint64_t lowBits(uint32_t count) { return count >= 64 ? ~0ULL : (1ULL << count) - 1; }

constexpr uint64_t alignUp(uint64_t value, uint64_t alignment) {
  return (value + alignment - 1) & ~(alignment - 1);
}

/// The bits above a value's width are arbitrary, and a predicate is the lowest bit.
template <class T>
constexpr T fromBits(uint64_t bits) {
  if constexpr (std::is_same_v<T, bool>)
    return (bits & 1) != 0;
  else if constexpr (std::is_same_v<T, float>)
    return std::bit_cast<float>(static_cast<uint32_t>(bits));
  else if constexpr (std::is_same_v<T, double>)
    return std::bit_cast<double>(bits);
  else
    return static_cast<T>(bits);
}

/// A GPU has only one single-precision NaN for results.
template <class T>
constexpr uint64_t toBits(T value) {
  if constexpr (std::is_same_v<T, float>)
    return __builtin_isnan(value) ? 0x7FFFFFFF : std::bit_cast<uint32_t>(value);
  else if constexpr (std::is_same_v<T, double>)
    return std::bit_cast<uint64_t>(value);
  else
    return static_cast<uint64_t>(value);
}

constexpr Int128 integerValue(uint64_t bits, Type type) {
  const uint32_t unused = 64 - widthOf(type);
  if (isSigned(type)) return static_cast<int64_t>(bits << unused) >> unused;
  return bits << unused >> unused;
}

constexpr uint64_t saturated(Int128 value, Type type) {
  const Int128 most = lowBits(widthOf(type) - (isSigned(type) ? 1 : 0));
  const Int128 least = isSigned(type) ? -most - 1 : 0;
  return static_cast<uint64_t>(value < least ? least : value > most ? most : value);
}

/// Calls `visit` with a value of the C++ integer that has the type's size and signedness.
template <class Visitor>
constexpr auto withInteger(Type type, Visitor visit) {
  switch (sizeOf(type)) {
    case 1: return isSigned(type) ? visit(int8_t{}) : visit(uint8_t{});
    case 2: return isSigned(type) ? visit(int16_t{}) : visit(uint16_t{});
    case 4: return isSigned(type) ? visit(int32_t{}) : visit(uint32_t{});
    default: return isSigned(type) ? visit(int64_t{}) : visit(uint64_t{});
  }
}

}  // namespace ptx
