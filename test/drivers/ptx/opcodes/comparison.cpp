// Comparisons, and selections by their results.
#include <cmath>

#include "ptx/statement.hpp"
#include "ptx/thread.hpp"

namespace ptx {
namespace {

constexpr Types kSelectable = kBits | kIntegers | kReals;

/// A condition is the set of the outcomes that satisfy it.
constexpr uint32_t kLess = 1, kEqual = 2, kGreater = 4, kUnordered = 8;

template <class T>
bool satisfies(T a, T b, uint32_t condition) {
  if constexpr (std::is_floating_point_v<T>)
    if (std::isunordered(a, b)) return (condition & kUnordered) != 0;
  return (condition >> (int{a >= b} + int{a > b}) & 1) != 0;
}

bool compare(const Details& details, uint64_t a, uint64_t b, uint32_t condition) {
  const Type type = elementOf(details.sourceType);
  if (!kFloats.has(type)) return satisfies(integerValue(a, type), integerValue(b, type), condition);
  return satisfies(widen(a, type, details.mode.flush), widen(b, type, details.mode.flush),
                   condition);
}

/// The operands in the details of a comparison that has more than the plain form.
enum ExtraOperand : size_t { kSecondResult, kTruthTable, kOtherPredicate, kTrueValue };

const Instruction* compareAndCombine(const Instruction* at, Thread& thread) {
  const Details& details = *at->details;
  const uint64_t a = thread.read(at, 1);
  const uint64_t b = thread.read(at, 2);
  const auto condition = thread.read<uint32_t>(at, 3);
  const bool first = compare(details, a, b, condition);
  const bool second =
      kHalfPairs.has(details.sourceType) ? compare(details, a >> 16, b >> 16, condition) : !first;
  const bool other = thread.read<bool>(details.operands[kOtherPredicate]);
  const auto combined = [&](bool outcome) {
    return thread.read(details.operands[kTruthTable]) >> (int{outcome} + int{other}) & 1;
  };
  thread.registers[details.operands[kSecondResult].slot] = combined(second);
  return thread.produce(at, combined(first) * thread.read(details.operands[kTrueValue]));
}

uint32_t takeCondition(Statement& s, Type type) {
  constexpr std::array kOrdered{kEqual,         kLess | kGreater, kLess,
                                kLess | kEqual, kGreater,         kGreater | kEqual};
  if (kFloats.has(type)) {
    if (s.take("num")) return kLess | kEqual | kGreater;
    if (s.take("nan")) return kUnordered;
    if (const auto index = s.takeAny({"equ", "neu", "ltu", "leu", "gtu", "geu"}))
      return kOrdered[*index] | kUnordered;
  } else if (kUnsigned.has(type)) {
    if (const auto index = s.takeAny({"lo", "ls", "hi", "hs"})) return kOrdered[2 + *index];
  }
  return kOrdered[s.needAny({"eq", "ne", "lt", "le", "gt", "ge"})];
}

void emitComparison(Statement& s, Type type, std::array<Operand, 2> results, uint64_t trueValue) {
  // Each has a bit for none, one and both of its inputs being true.
  constexpr std::array<uint64_t, 3> kTruthTables{0b100, 0b110, 0b010};
  Details& details = s.details();
  details.sourceType = type;
  details.mode.flush = kFloats.has(type) && s.take("ftz");
  const auto logic = s.takeAny({"and", "or", "xor"});
  const std::array operands{results[0], s.value(type), s.value(type),
                            literal(takeCondition(s, type))};
  if (logic || results[1].slot != kSinkSlot || trueValue != 1 || details.mode.flush ||
      kHalves.has(type)) {
    details.operands = {results[1], literal(kTruthTables[logic.value_or(0)]),
                        logic ? s.value(Type::Pred) : literal(1), literal(trueValue)};
    s.emit(compareAndCombine, operands);
  } else if (kReals.has(type)) {
    s.emit(type == Type::F32 ? pure<satisfies<float>> : pure<satisfies<double>>, operands);
  } else {
    s.emit(PTX_TYPED(type, satisfies), operands);
  }
}

void decodeSetPredicate(Statement& s) {
  emitComparison(s, s.takeType(kSelectable | kHalves), s.resultPair(), 1);
}

void decodeSet(Statement& s) {
  const Type result = s.takeType(Type::U32 | Type::S32 | Type::F32 | Type::F16 | Type::BF16);
  emitComparison(s, s.takeType(kSelectable | Type::F16 | Type::BF16),
                 {s.result(), Operand{kSinkSlot}}, kFloats.has(result) ? narrow(1, result) : ~0ULL);
}

uint64_t selected(uint64_t a, uint64_t b, bool first) { return first ? a : b; }

void decodeSelect(Statement& s) {
  const Type type = s.takeType(kSelectable);
  s.compute(pure<selected>, {type, type, Type::Pred});
}

const Instruction* selectBySign(const Instruction* at, Thread& thread) {
  const bool first = compare(*at->details, thread.read(at, 3), 0, kGreater | kEqual);
  return thread.produce(at, thread.read(at, first ? 1 : 2));
}

void decodeSelectBySign(Statement& s) {
  const Type type = s.takeType(kSelectable);
  s.details().sourceType = s.takeType(Type::S32 | Type::F32);
  s.details().mode.flush = s.take("ftz");
  s.compute(selectBySign, {type, type, s.details().sourceType});
}

template <class T>
bool hasProperty(T a, uint32_t property) {
  const bool subnormal = std::fpclassify(a) == FP_SUBNORMAL;
  // PTX counts zero as normal.
  const std::array answers{std::isfinite(a),
                           std::isinf(a),
                           !std::isnan(a),
                           std::isnan(a),
                           std::isfinite(a) && !subnormal,
                           subnormal};
  return answers[property];
}

void decodeTest(Statement& s) {
  const Type type = s.takeType(kReals);
  const uint32_t property =
      s.needAny({"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
  s.emit(type == Type::F32 ? pure<hasProperty<float>> : pure<hasProperty<double>>,
         {s.result(), s.value(type), literal(property)});
}

constexpr Opcode kComparisonOpcodes[] = {
    {"setp", decodeSetPredicate}, {"set", decodeSet},    {"selp", decodeSelect},
    {"slct", decodeSelectBySign}, {"testp", decodeTest},
};

}  // namespace

std::span<const Opcode> comparisonOpcodes() { return kComparisonOpcodes; }

}  // namespace ptx
