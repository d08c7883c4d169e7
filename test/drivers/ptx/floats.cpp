#include "ptx/floats.hpp"

#include <algorithm>
#include <cmath>

namespace ptx {
namespace {

struct Format {
  int fractionBits;
  int exponentBits;

  int leastExponent() const { return 2 - (1 << (exponentBits - 1)); }
  uint64_t sign() const { return 1ULL << (fractionBits + exponentBits); }
  uint64_t infinity() const { return lowBits(exponentBits) << fractionBits; }
};

Format formatOf(Type type) {
  switch (type) {
    case Type::F16: return {10, 5};
    case Type::BF16: return {7, 8};
    case Type::F32: return {23, 8};
    default: return {52, 11};
  }
}

double widenHalf(uint64_t bits) {
  const auto exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<double>(bits & 1023);
  double magnitude = fraction == 0 ? INFINITY : NAN;
  if (exponent == 0)
    magnitude = std::ldexp(fraction, -24);
  else if (exponent < 31)
    magnitude = std::ldexp(fraction + 1024, exponent - 25);
  return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

uint64_t rounded(double value, Type type, Rounding rounding) {
  if (type == Type::F64) return toBits(value);
  if (type == Type::F32 && rounding == Rounding::Nearest) return toBits(static_cast<float>(value));
  const Format format = formatOf(type);
  if (std::isnan(value)) return format.sign() - 1;
  if (std::isinf(value)) return format.infinity() | (value < 0 ? format.sign() : 0);
  int exponent = 0;
  const double fraction = std::frexp(std::fabs(value), &exponent);
  return compose(std::signbit(value), static_cast<uint64_t>(fraction * 0x1p53), exponent - 53, type,
                 rounding);
}

}  // namespace

bool isSubnormal(uint64_t bits, Type type) {
  const Format format = formatOf(type);
  return (bits & format.infinity()) == 0 && (bits & lowBits(format.fractionBits)) != 0;
}

double widen(uint64_t bits, Type type, bool flush) {
  if (flush && isSubnormal(bits, type)) bits &= formatOf(type).sign();
  switch (type) {
    case Type::F16: return widenHalf(bits);
    case Type::BF16: return fromBits<float>(bits << 16);
    case Type::F32: return fromBits<float>(bits);
    default: return fromBits<double>(bits);
  }
}

uint64_t narrow(double value, Type type, FloatMode mode) {
  if (mode.saturate) value = value > 0 ? std::min(value, 1.0) : 0;
  if (mode.relu && value < 0) value = 0;
  const uint64_t bits = rounded(value, type, mode.rounding);
  return mode.flush && isSubnormal(bits, type) ? bits & formatOf(type).sign() : bits;
}

uint64_t compose(bool negative, uint64_t magnitude, int exponent, Type type, Rounding rounding) {
  const Format format = formatOf(type);
  const uint64_t sign = negative ? format.sign() : 0;
  if (magnitude == 0) return sign;

  const int scale = std::max(exponent + 63 - std::countl_zero(magnitude), format.leastExponent());
  const int dropped = std::min(scale - format.fractionBits - exponent, 65);
  const bool nearest = rounding == Rounding::Nearest;
  const bool outward = rounding == (negative ? Rounding::Down : Rounding::Up);
  uint64_t kept = 0;
  if (dropped <= 0) {
    kept = magnitude << -dropped;
  } else {
    const Uint128 half = Uint128{1} << (dropped - 1);
    const Uint128 rest = magnitude & (2 * half - 1);
    kept = static_cast<uint64_t>(Uint128{magnitude} >> dropped);
    if (nearest ? rest + (kept & 1) > half : outward && rest != 0) ++kept;
  }
  // The leading one, and any carry out of the fraction, add to the exponent.
  const uint64_t bits =
      (static_cast<uint64_t>(scale - format.leastExponent()) << format.fractionBits) + kept;
  return sign | std::min(bits, format.infinity() - (nearest || outward ? 0 : 1));
}

}  // namespace ptx
