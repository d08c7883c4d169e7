// Conversions between types.
#include <algorithm>
#include <cmath>

#include "ptx/statement.hpp"
#include "ptx/thread.hpp"

namespace ptx {
namespace {

constexpr Types kScalars = kIntegers | Type::U8 | Type::S8 | kReals | Type::F16 | Type::BF16;

template <class To, class From>
To cast(From value) {
  return static_cast<To>(value);
}

double whole(double value, Rounding rounding) {
  switch (rounding) {
    case Rounding::Zero: return std::trunc(value);
    case Rounding::Down: return std::floor(value);
    case Rounding::Up: return std::ceil(value);
    default: return std::nearbyint(value);
  }
}

// In a conversion, `.ftz` concerns only single precision.
double source(const Details& details, uint64_t bits) {
  return widen(bits, details.sourceType, details.mode.flush && details.sourceType == Type::F32);
}

uint64_t toFloat(const Details& details, double value) {
  FloatMode mode = details.mode;
  mode.flush = mode.flush && details.type == Type::F32;
  return narrow(value, elementOf(details.type), mode);
}

uint64_t clampInteger(const Details& details, uint64_t bits) {
  return saturated(integerValue(bits, details.sourceType), details.type);
}

uint64_t integerToFloat(const Details& details, uint64_t bits) {
  Int128 value = integerValue(bits, details.sourceType);
  if (details.mode.saturate) value = value > 0 ? 1 : 0;
  return compose(value < 0, static_cast<uint64_t>(value < 0 ? -value : value), 0, details.type,
                 details.mode.rounding);
}

uint64_t floatToInteger(const Details& details, uint64_t bits) {
  const double value = whole(source(details, bits), details.mode.rounding);
  if (!std::isnan(value))
    return saturated(static_cast<Int128>(std::clamp(value, -0x1p65, 0x1p65)), details.type);
  if (details.sourceType != Type::F64 && sizeOf(details.type) != 8) return 0;
  return static_cast<uint64_t>(integerValue(1ULL << (widthOf(details.type) - 1), details.type));
}

uint64_t floatToFloat(const Details& details, uint64_t bits) {
  return toFloat(details, source(details, bits));
}

uint64_t floatToWhole(const Details& details, uint64_t bits) {
  return toFloat(details, whole(source(details, bits), details.mode.rounding));
}

template <auto conversion>
const Instruction* convert(const Instruction* at, Thread& thread) {
  return thread.produce(at, conversion(*at->details, thread.read(at, 1)));
}

const Instruction* convertPair(const Instruction* at, Thread& thread) {
  return thread.produce(at, floatToFloat(*at->details, thread.read(at, 1)) << 16 |
                                floatToFloat(*at->details, thread.read(at, 2)));
}

template <class To>
Handler castFrom(Type from) {
  return withInteger(from, []<class From>(From) -> Handler { return pure<cast<To, From>>; });
}

Handler fromInteger(Statement& s) {
  const Details& details = s.details();
  const Type from = details.sourceType;
  if (!kFloats.has(details.type)) {
    if (details.mode.saturate) return convert<clampInteger>;
    return withInteger(details.type, [from]<class To>(To) { return castFrom<To>(from); });
  }
  if (!s.takeRounding()) s.reject("no rounding mode");
  if (!kReals.has(details.type) || details.mode.saturate ||
      details.mode.rounding != Rounding::Nearest)
    return convert<integerToFloat>;
  return details.type == Type::F32 ? castFrom<float>(from) : castFrom<double>(from);
}

Handler fromFloat(Statement& s) {
  Details& details = s.details();
  if (const auto index = s.takeAny({"rni", "rzi", "rmi", "rpi"})) {
    details.mode.rounding = static_cast<Rounding>(*index);
    return kFloats.has(details.type) ? convert<floatToWhole> : convert<floatToInteger>;
  }
  if (!kFloats.has(details.type) ||
      (!s.takeRounding() && sizeOf(details.type) < sizeOf(details.sourceType)))
    s.reject("no rounding mode");
  details.mode.relu = kHalves.has(details.type) && s.take("relu");
  return convert<floatToFloat>;
}

void decodeConversion(Statement& s) {
  Details& details = s.details();
  details.type = s.takeType(kScalars | kHalfPairs);
  const bool pair = kHalfPairs.has(details.type);
  details.sourceType = s.takeType(pair ? Type::F32 : kScalars);
  if (pair) {
    if (!s.takeRounding()) s.reject("no rounding mode");
    details.mode.relu = s.take("relu");
    return s.compute(convertPair, {Type::F32, Type::F32});
  }
  details.mode.flush = s.take("ftz");
  details.mode.saturate = s.take("sat");
  s.compute(kFloats.has(details.sourceType) ? fromFloat(s) : fromInteger(s), {details.sourceType});
}

constexpr Opcode kConversionOpcodes[] = {{"cvt", decodeConversion}};

}  // namespace

std::span<const Opcode> conversionOpcodes() { return kConversionOpcodes; }

}  // namespace ptx
