// Floating-point arithmetic. Approximate instructions give the nearest value, within their bounds.
#include <cfenv>
#include <cmath>

#include "ptx/statement.hpp"
#include "ptx/thread.hpp"

namespace ptx {
namespace {

using Formula = double (*)(double, double, double);

template <class T>
T plus(T a, T b, T) {
  return a + b;
}

template <class T>
T minus(T a, T b, T) {
  return a - b;
}

template <class T>
T times(T a, T b, T) {
  return a * b;
}

template <class T>
T over(T a, T b, T) {
  return a / b;
}

template <class T>
T fused(T a, T b, T c) {
  return std::fma(a, b, c);
}

/// Rounding to the nearest double first could create a tie.
double fusedInSingle(double a, double b, double c) {
  return std::fma(static_cast<float>(a), static_cast<float>(b), static_cast<float>(c));
}

template <bool greater, bool keepsNan>
double extreme(double a, double b, double) {
  if (std::isnan(a) || std::isnan(b)) return keepsNan == std::isnan(a) ? a : b;
  const bool less = a < b || (a == b && std::signbit(a));
  return less == greater ? b : a;
}

double opposite(double a, double, double) { return -a; }
double magnitude(double a, double, double) { return std::fabs(a); }
double reciprocal(double a, double, double) { return 1 / a; }
double root(double a, double, double) { return std::sqrt(a); }
double reciprocalRoot(double a, double, double) { return 1 / std::sqrt(a); }
double sine(double a, double, double) { return std::sin(a); }
double cosine(double a, double, double) { return std::cos(a); }
double powerOfTwo(double a, double, double) { return std::exp2(a); }
double logarithm(double a, double, double) { return std::log2(a); }
double hyperbolicTangent(double a, double, double) { return std::tanh(a); }

uint64_t flipped(uint64_t a, uint64_t signs) { return a ^ signs; }
uint64_t withSignOf(uint64_t from, uint64_t a, uint64_t signs) {
  return (a & ~signs) | (from & signs);
}

/// Computes in double precision, since rounding twice in one direction equals rounding once.
uint64_t evaluate(const Details& details, uint64_t a, uint64_t b, uint64_t c) {
  constexpr std::array kHostModes{FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
  const Type type = elementOf(details.type);
  const FloatMode mode = details.mode;
  const bool directed = mode.rounding != Rounding::Nearest;
  if (directed) std::fesetround(kHostModes[static_cast<size_t>(mode.rounding)]);
  const double value = details.formula(widen(a, type, mode.flush), widen(b, type, mode.flush),
                                       widen(c, type, mode.flush));
  if (directed) std::fesetround(FE_TONEAREST);
  return narrow(value, type, mode);
}

const Instruction* applyFormula(const Instruction* at, Thread& thread) {
  const uint64_t a = thread.read(at, 1);
  const uint64_t b = thread.read(at, 2);
  const uint64_t c = thread.read(at, 3);
  uint64_t result = evaluate(*at->details, a, b, c);
  if (kHalfPairs.has(at->details->type))
    result |= evaluate(*at->details, a >> 16, b >> 16, c >> 16) << 16;
  return thread.produce(at, result);
}

void takeTypeAndFlush(Statement& s, Types allowed) {
  s.details().type = s.takeType(allowed);
  s.details().mode.flush = s.take("ftz");
}

void emitWith(Statement& s, Handler run, size_t inputs) {
  std::array<Operand, Instruction::kOperands> operands{s.result()};
  for (size_t index = 1; index <= inputs; ++index) operands[index] = s.value(s.details().type);
  s.emit(run, operands);
}

void emitFormula(Statement& s, Formula formula, size_t inputs) {
  s.details().formula = formula;
  emitWith(s, applyFormula, inputs);
}

/// Uses the host's own instruction where no modifier makes it differ.
template <auto inSingle, auto inDouble>
void emitArithmetic(Statement& s, size_t inputs) {
  const Type type = s.details().type;
  const FloatMode mode = s.details().mode;
  const bool nearest = mode.rounding == Rounding::Nearest;
  if (kReals.has(type) && nearest && !mode.flush && !mode.saturate)
    emitWith(s, type == Type::F32 ? pure<inSingle> : pure<inDouble>, inputs);
  else
    emitFormula(s, inputs == 3 && type == Type::F32 && nearest ? fusedInSingle : inDouble, inputs);
}

template <auto inSingle, auto inDouble, size_t inputs>
void decodeArithmetic(Statement& s) {
  takeTypeAndFlush(s, kFloats);
  Details& details = s.details();
  if (!s.takeRounding() && inputs == 3) s.reject("no rounding mode");
  details.mode.saturate = details.type != Type::F64 && s.take("sat");
  details.mode.relu = inputs == 3 && kHalves.has(details.type) && s.take("relu");
  emitArithmetic<inSingle, inDouble>(s, inputs);
}

void decodeFloatQuotient(Statement& s) {
  takeTypeAndFlush(s, kReals);
  if (!s.takeRounding()) s.needAny({"approx", "full"});
  emitArithmetic<over<float>, over<double>>(s, 2);
}

template <Formula formula>
void decodeRoundable(Statement& s) {
  takeTypeAndFlush(s, kReals);
  if (!s.takeRounding()) s.needAny({"approx"});
  emitFormula(s, formula, 1);
}

template <Formula formula, Types allowed>
void decodeApproximation(Statement& s) {
  takeTypeAndFlush(s, allowed);
  s.needAny({"approx"});
  emitFormula(s, formula, 1);
}

template <bool greater>
void decodeFloatExtreme(Statement& s) {
  takeTypeAndFlush(s, kFloats);
  emitFormula(s, s.take("NaN") ? extreme<greater, true> : extreme<greater, false>, 2);
}

Operand signsOf(Type type) {
  return literal(kHalfPairs.has(type) ? 0x8000'8000 : 1ULL << (widthOf(type) - 1));
}

template <bool negates>
void decodeSign(Statement& s) {
  takeTypeAndFlush(s, kFloats);
  const Type type = s.details().type;
  if (s.details().mode.flush)
    emitFormula(s, negates ? opposite : magnitude, 1);
  else if (negates)
    s.emit(pure<flipped>, {s.result(), s.value(type), signsOf(type)});
  else
    s.emit(pure<withSignOf>, {s.result(), literal(0), s.value(type), signsOf(type)});
}

void decodeCopySign(Statement& s) {
  const Type type = s.takeType(kReals);
  s.emit(pure<withSignOf>, {s.result(), s.value(type), s.value(type), signsOf(type)});
}

constexpr Opcode kFloatingOpcodes[] = {
    {"add", decodeArithmetic<plus<float>, plus<double>, 2>, kFloats},
    {"sub", decodeArithmetic<minus<float>, minus<double>, 2>, kFloats},
    {"mul", decodeArithmetic<times<float>, times<double>, 2>, kFloats},
    {"mad", decodeArithmetic<fused<float>, fused<double>, 3>, kFloats},
    {"fma", decodeArithmetic<fused<float>, fused<double>, 3>},
    {"div", decodeFloatQuotient, kFloats},
    {"min", decodeFloatExtreme<false>, kFloats},
    {"max", decodeFloatExtreme<true>, kFloats},
    {"neg", decodeSign<true>, kFloats},
    {"abs", decodeSign<false>, kFloats},
    {"copysign", decodeCopySign},
    {"rcp", decodeRoundable<reciprocal>},
    {"sqrt", decodeRoundable<root>},
    {"rsqrt", decodeApproximation<reciprocalRoot, kReals>},
    {"sin", decodeApproximation<sine, Types(Type::F32)>},
    {"cos", decodeApproximation<cosine, Types(Type::F32)>},
    {"lg2", decodeApproximation<logarithm, Types(Type::F32)>},
    {"ex2", decodeApproximation<powerOfTwo, kHalves | Type::F32>},
    {"tanh", decodeApproximation<hyperbolicTangent, kHalves | Type::F32>},
};

}  // namespace

std::span<const Opcode> floatingOpcodes() { return kFloatingOpcodes; }

}  // namespace ptx
