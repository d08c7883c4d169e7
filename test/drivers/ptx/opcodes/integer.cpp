// Integer arithmetic.
#include <algorithm>

#include "ptx/statement.hpp"
#include "ptx/thread.hpp"

namespace ptx {
namespace {

// The low bits of these do not depend on the type.
uint64_t sum(uint64_t a, uint64_t b) { return a + b; }
uint64_t difference(uint64_t a, uint64_t b) { return a - b; }
uint64_t negation(uint64_t a) { return -a; }
uint64_t lowProduct(uint64_t a, uint64_t b, uint64_t addend) { return a * b + addend; }

template <class T>
uint64_t wideProduct(T a, T b, uint64_t addend) {
  return toBits(a) * toBits(b) + addend;
}

template <class T>
uint64_t highProduct(T a, T b, uint64_t addend) {
  return static_cast<uint64_t>(Uint128(a) * Uint128(b) >> 8 * sizeof(T)) + addend;
}

template <class T, int shift>
uint64_t product24(T a, T b, uint64_t addend) {
  return (wideProduct<T>(static_cast<T>(a << 8) >> 8, static_cast<T>(b << 8) >> 8, 0) >> shift) +
         addend;
}

uint64_t saturatedSum(int32_t a, int32_t b) { return saturated(Int128{a} + b, Type::S32); }
uint64_t saturatedDifference(int32_t a, int32_t b) { return saturated(Int128{a} - b, Type::S32); }

// Division by zero gives all ones, and never faults.
template <class T>
uint64_t quotient(T a, T b) {
  if (b == 0) return ~0ULL;
  return std::is_signed_v<T> && b == T(-1) ? -toBits(a) : toBits(a / b);
}

template <class T>
uint64_t remainderOf(T a, T b) {
  if (b == 0) return ~0ULL;
  return std::is_signed_v<T> && b == T(-1) ? 0 : toBits(a % b);
}

template <class T>
uint64_t least(T a, T b) {
  return toBits(std::min(a, b));
}

template <class T>
uint64_t greatest(T a, T b) {
  return toBits(std::max(a, b));
}

template <class T>
uint64_t distancePlus(T a, T b, uint64_t addend) {
  return greatest(a, b) - least(a, b) + addend;
}

template <auto function>
uint64_t pairwise(uint32_t a, uint32_t b) {
  const auto half = [&](int shift) {
    return (function(static_cast<uint16_t>(a >> shift), static_cast<uint16_t>(b >> shift)) & 0xFFFF)
           << shift;
  };
  return half(0) | half(16);
}

template <class A, class B>
uint32_t dotProduct(uint32_t a, uint32_t b, uint32_t total) {
  for (size_t index = 0; index < 4 / sizeof(A); ++index)
    total += static_cast<A>(a >> 8 * sizeof(A) * index) * static_cast<B>(b >> 8 * index);
  return total;
}

template <class A, class B>
uint32_t upperDotProduct(uint32_t a, uint32_t b, uint32_t total) {
  return dotProduct<A, B>(a, b >> 16, total);
}

/// The details' operands say whether the instruction uses the carry flag, and whether it sets it.
template <bool subtracts>
const Instruction* addWithCarry(const Instruction* at, Thread& thread) {
  const Details& details = *at->details;
  const uint32_t width = widthOf(details.type);
  const Uint128 a = thread.read(at, 1) & lowBits(width);
  const Uint128 b = Uint128{thread.read(at, 2) & lowBits(width)} +
                    (thread.read<bool>(details.operands[0]) && thread.carry ? 1 : 0);
  const Uint128 total = subtracts ? a - b : a + b;
  if (thread.read<bool>(details.operands[1])) thread.carry = total >> width != 0;
  return thread.produce(at, static_cast<uint64_t>(total));
}

void describeCarry(Statement& s, bool uses, bool sets) {
  s.details().type = s.takeType(kWideIntegers);
  s.details().operands = {literal(uses), literal(sets)};
}

template <bool subtracts, bool usesCarry>
void decodeSum(Statement& s) {
  Handler run = subtracts ? pure<difference> : pure<sum>;
  if (const bool setsCarry = s.take("cc"); setsCarry || usesCarry) {
    describeCarry(s, usesCarry, setsCarry);
    run = addWithCarry<subtracts>;
  } else if (s.take("sat")) {
    s.takeType(Type::S32);
    run = subtracts ? pure<saturatedDifference> : pure<saturatedSum>;
  } else if (kIntegerPairs.has(s.takeType(subtracts ? kIntegers : kIntegers | kIntegerPairs))) {
    run = pure<pairwise<sum>>;
  }
  s.compute(run, {Type::B64, Type::B64});
}

void emitProduct(Statement& s, Handler run, bool adds) {
  s.emit(run, {s.result(), s.value(Type::B64), s.value(Type::B64),
               adds ? s.value(Type::B64) : Operand{}});
}

template <bool adds>
void decodeProduct(Statement& s) {
  const uint32_t part = s.needAny({"lo", "hi", "wide"});
  const Type type =
      s.takeType(part == 2 ? Type::U16 | Type::S16 | Type::U32 | Type::S32 : kIntegers);
  const std::array handlers{+pure<lowProduct>, PTX_TYPED(type, highProduct),
                            PTX_TYPED(type, wideProduct)};
  emitProduct(s, handlers[part], adds);
}

template <bool usesCarry>
void decodeMultiplyAdd(Statement& s) {
  const bool setsCarry = s.take("cc");
  if (!setsCarry && !usesCarry) return decodeProduct<true>(s);
  const bool high = s.needAny({"lo", "hi"}) == 1;
  describeCarry(s, usesCarry, setsCarry);
  const Type type = s.details().type;
  const Operand result = s.result();
  const Operand product{kSinkSlot};
  s.emit(high ? PTX_TYPED(type, highProduct) : pure<lowProduct>,
         {product, s.value(type), s.value(type)});
  s.emit(addWithCarry<false>, {result, product, s.value(type)});
}

template <bool adds>
void decodeProduct24(Statement& s) {
  const bool high = s.needAny({"lo", "hi"}) == 1;
  if (isSigned(s.takeType(Type::U32 | Type::S32)))
    emitProduct(s, high ? pure<product24<int32_t, 16>> : pure<product24<int32_t, 0>>, adds);
  else
    emitProduct(s, high ? pure<product24<uint32_t, 16>> : pure<product24<uint32_t, 0>>, adds);
}

template <bool greater>
void decodeExtreme(Statement& s) {
  const bool relu = s.take("relu");
  const Type type = s.takeType(relu ? Type::S32 | Type::S16x2 : kIntegers | kIntegerPairs);
  const auto handler = [type](bool most) -> Handler {
    if (type == Type::S16x2)
      return most ? pure<pairwise<greatest<int16_t>>> : pure<pairwise<least<int16_t>>>;
    if (type == Type::U16x2)
      return most ? pure<pairwise<greatest<uint16_t>>> : pure<pairwise<least<uint16_t>>>;
    return most ? PTX_TYPED(type, greatest) : PTX_TYPED(type, least);
  };
  const Operand result = s.result();
  s.emit(handler(greater), {result, s.value(type), s.value(type)});
  if (relu) s.emit(handler(true), {result, result, literal(0)});
}

template <class Unsigned>
void decodeDotProduct(Statement& s) {
  const bool upper = sizeof(Unsigned) == 2 && s.needAny({"lo", "hi"}) == 1;
  const bool signedFirst = isSigned(s.takeType(Type::U32 | Type::S32));
  const bool signedSecond = isSigned(s.takeType(Type::U32 | Type::S32));
  const auto handler = [&]<class A>(A) -> Handler {
    if (upper)
      return signedSecond ? pure<upperDotProduct<A, int8_t>> : pure<upperDotProduct<A, uint8_t>>;
    return signedSecond ? pure<dotProduct<A, int8_t>> : pure<dotProduct<A, uint8_t>>;
  };
  emitProduct(s, signedFirst ? handler(std::make_signed_t<Unsigned>{}) : handler(Unsigned{}), true);
}

void decodeQuotient(Statement& s) {
  s.compute(PTX_TYPED(s.takeType(kIntegers), quotient), {Type::B64, Type::B64});
}

void decodeRemainder(Statement& s) {
  s.compute(PTX_TYPED(s.takeType(kIntegers), remainderOf), {Type::B64, Type::B64});
}

void decodeMagnitude(Statement& s) {
  s.compute(PTX_TYPED(s.takeType(kSigned), distancePlus), {Type::B64});
}

void decodeDistance(Statement& s) {
  emitProduct(s, PTX_TYPED(s.takeType(kIntegers), distancePlus), true);
}

constexpr Opcode kIntegerOpcodes[] = {
    {"add", decodeSum<false, false>},
    {"addc", decodeSum<false, true>},
    {"sub", decodeSum<true, false>},
    {"subc", decodeSum<true, true>},
    {"mul", decodeProduct<false>},
    {"mad", decodeMultiplyAdd<false>},
    {"madc", decodeMultiplyAdd<true>},
    {"mul24", decodeProduct24<false>},
    {"mad24", decodeProduct24<true>},
    {"div", decodeQuotient},
    {"rem", decodeRemainder},
    {"min", decodeExtreme<false>},
    {"max", decodeExtreme<true>},
    {"abs", decodeMagnitude},
    {"sad", decodeDistance},
    {"neg", [](Statement& s) { s.compute(pure<negation>, {s.takeType(kSigned)}); }},
    {"dp4a", decodeDotProduct<uint8_t>},
    {"dp2a", decodeDotProduct<uint16_t>},
};

}  // namespace

std::span<const Opcode> integerOpcodes() { return kIntegerOpcodes; }

}  // namespace ptx
