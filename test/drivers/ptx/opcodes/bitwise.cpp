// Logic, shifts and bit fields.
#include <algorithm>

#include "ptx/statement.hpp"
#include "ptx/thread.hpp"

namespace ptx {
namespace {

constexpr Types kWideBits = Type::B32 | Type::B64;

uint64_t both(uint64_t a, uint64_t b) { return a & b; }
uint64_t either(uint64_t a, uint64_t b) { return a | b; }
uint64_t differing(uint64_t a, uint64_t b) { return a ^ b; }
uint64_t complement(uint64_t a) { return ~a; }
uint64_t shiftedLeft(uint64_t a, uint32_t count) { return count < 64 ? a << count : 0; }

template <class T>
uint64_t shiftedRight(T a, uint32_t count) {
  if constexpr (std::is_signed_v<T>) return toBits(int64_t{a} >> std::min(count, 63U));
  return count < 64 ? toBits(a) >> count : 0;
}

template <bool left, bool wraps>
uint64_t funnel(uint32_t low, uint32_t high, uint32_t count) {
  count = wraps ? count % 32 : std::min(count, 32U);
  return (uint64_t{high} << 32 | low) >> (left ? 32 - count : count);
}

template <class T>
bool isZero(T a) {
  return a == 0;
}

template <class T>
int ones(T a) {
  return std::popcount(toBits(a) & lowBits(8 * sizeof(T)));
}

template <class T>
int leadingZeros(T a) {
  return std::countl_zero(static_cast<std::make_unsigned_t<T>>(a));
}

template <class T>
uint64_t reversed(T a) {
  uint64_t result = 0;
  for (size_t bit = 0; bit < 8 * sizeof(T); ++bit) result = result << 1 | (toBits(a) >> bit & 1);
  return result;
}

template <class T>
int highestBit(T a, bool asShift) {
  if constexpr (std::is_signed_v<T>) a = a < 0 ? static_cast<T>(~a) : a;
  if (a == 0) return -1;
  return asShift ? leadingZeros(a) : static_cast<int>(8 * sizeof(T)) - 1 - leadingZeros(a);
}

template <class T>
uint64_t field(T a, uint8_t start, uint8_t length) {
  if (length == 0) return 0;
  const uint64_t shifted = shiftedRight(a, start);
  const uint32_t unused = 64 - std::min<uint32_t>(length, 64);
  if constexpr (std::is_signed_v<T>)
    return shiftedRight<int64_t>(fromBits<int64_t>(shifted << unused), unused);
  return shifted << unused >> unused;
}

const Instruction* insertField(const Instruction* at, Thread& thread) {
  const auto start = thread.read<uint8_t>(at, 3);
  const uint64_t mask = shiftedLeft(lowBits(thread.read<uint8_t>(at->details->operands[0])), start);
  return thread.produce(
      at, (thread.read(at, 2) & ~mask) | (shiftedLeft(thread.read(at, 1), start) & mask));
}

int32_t nthSetBit(uint32_t mask, uint32_t base, int32_t offset) {
  if (offset == 0) return base < 32 && (mask >> base & 1) != 0 ? static_cast<int32_t>(base) : -1;
  const int32_t step = offset > 0 ? 1 : -1;
  for (uint32_t bit = base; bit < 32; bit += step) {
    if ((mask >> bit & 1) != 0) offset -= step;
    if (offset == 0) return static_cast<int32_t>(bit);
  }
  return -1;
}

uint32_t permuted(uint32_t low, uint32_t high, uint32_t selectors) {
  const uint64_t bytes = uint64_t{high} << 32 | low;
  uint32_t result = 0;
  for (uint32_t index = 0; index < 4; ++index, selectors >>= 4) {
    uint32_t byte = bytes >> 8 * (selectors & 7) & 0xFF;
    if ((selectors & 8) != 0) byte = byte >= 0x80 ? 0xFF : 0;
    result |= byte << 8 * index;
  }
  return result;
}

const Instruction* lookUpLogic(const Instruction* at, Thread& thread) {
  uint64_t result = 0;
  forEachBit(thread.read<uint8_t>(at->details->operands[0]), [&](uint32_t row) {
    const auto input = [&](size_t operand) {
      return (row >> (3 - operand) & 1) != 0 ? thread.read(at, operand) : ~thread.read(at, operand);
    };
    result |= input(1) & input(2) & input(3);
  });
  return thread.produce(at, result);
}

template <bool wraps>
uint64_t bitMask(uint32_t start, uint32_t length) {
  return wraps ? lowBits(length % 32) << start % 32 : shiftedLeft(lowBits(length), start);
}

template <auto function>
void decodeLogic(Statement& s) {
  const Type type = s.takeType(kBits | Type::Pred);
  s.compute(pure<function>, {type, type});
}

void decodeShiftRight(Statement& s) {
  s.compute(PTX_TYPED(s.takeType(kBits | kIntegers), shiftedRight), {Type::B64, Type::U32});
}

void decodeFunnel(Statement& s) {
  constexpr std::array handlers{pure<funnel<true, true>>, pure<funnel<true, false>>,
                                pure<funnel<false, true>>, pure<funnel<false, false>>};
  const uint32_t direction = s.needAny({"l", "r"});
  const Type type = s.takeType(Type::B32);
  s.compute(handlers[2 * direction + s.needAny({"wrap", "clamp"})], {type, type, type});
}

void decodeIsZero(Statement& s) { s.compute(PTX_TYPED(s.takeType(kBits), isZero), {Type::B64}); }
void decodeOnes(Statement& s) { s.compute(PTX_TYPED(s.takeType(kWideBits), ones), {Type::B64}); }

void decodeLeadingZeros(Statement& s) {
  s.compute(PTX_TYPED(s.takeType(kWideBits), leadingZeros), {Type::B64});
}

void decodeReversal(Statement& s) {
  s.compute(PTX_TYPED(s.takeType(kWideBits), reversed), {Type::B64});
}

void decodeHighestBit(Statement& s) {
  const Type type = s.takeType(kWideIntegers);
  s.emit(PTX_TYPED(type, highestBit), {s.result(), s.value(type), literal(s.take("shiftamt"))});
}

void decodeField(Statement& s) {
  s.compute(PTX_TYPED(s.takeType(kWideIntegers), field), {Type::B64, Type::U32, Type::U32});
}

template <Handler run>
void decodeThreeWords(Statement& s) {
  const Type type = s.takeType(Type::B32);
  s.compute(run, {type, type, type});
}

void decodeInsertion(Statement& s) {
  const Type type = s.takeType(kWideBits);
  s.compute(insertField, {type, type, Type::U32});
  s.details().operands = {s.value(Type::U32)};
}

void decodeLookUp(Statement& s) {
  decodeThreeWords<lookUpLogic>(s);
  s.details().operands = {s.value(Type::U32)};
}

void decodeMask(Statement& s) {
  const Type type = s.takeType(Type::B32);
  s.compute(s.needAny({"wrap", "clamp"}) == 0 ? pure<bitMask<true>> : pure<bitMask<false>>,
            {type, type});
}

constexpr Opcode kBitwiseOpcodes[] = {
    {"and", decodeLogic<both>},
    {"or", decodeLogic<either>},
    {"xor", decodeLogic<differing>},
    {"not", [](Statement& s) { s.compute(pure<complement>, {s.takeType(kBits | Type::Pred)}); }},
    {"cnot", decodeIsZero},
    {"lop3", decodeLookUp},
    {"shl", [](Statement& s) { s.compute(pure<shiftedLeft>, {s.takeType(kBits), Type::U32}); }},
    {"shr", decodeShiftRight},
    {"shf", decodeFunnel},
    {"popc", decodeOnes},
    {"clz", decodeLeadingZeros},
    {"brev", decodeReversal},
    {"bfind", decodeHighestBit},
    {"bfe", decodeField},
    {"bfi", decodeInsertion},
    {"bmsk", decodeMask},
    {"fns", decodeThreeWords<pure<nthSetBit>>},
    {"prmt", decodeThreeWords<pure<permuted>>},
};

}  // namespace

std::span<const Opcode> bitwiseOpcodes() { return kBitwiseOpcodes; }

}  // namespace ptx
