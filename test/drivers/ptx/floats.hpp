// Conversions between `double` and each floating-point format, in any rounding mode.
#pragma once

#include "ptx/types.hpp"

namespace ptx {

enum class Rounding : uint8_t { Nearest, Zero, Down, Up };

/// The modifiers of a floating-point instruction.
struct FloatMode {
  Rounding rounding = Rounding::Nearest;
  bool flush = false;
  bool saturate = false;
  bool relu = false;
};

bool isSubnormal(uint64_t bits, Type type);

/// Is exact. `flush` turns a subnormal value into zero.
double widen(uint64_t bits, Type type, bool flush = false);

uint64_t narrow(double value, Type type, FloatMode mode = {});

/// Rounds `magnitude` times two to the power of `exponent`.
uint64_t compose(bool negative, uint64_t magnitude, int exponent, Type type, Rounding rounding);

}  // namespace ptx
