#include "registers.hpp"

#include "product.hpp"

namespace fake_xe {
namespace {

constexpr uint32_t kGlobalClock = 0x358, kContextClock = 0x3a8;

enum Operation {
  kLoad = 0x080,
  kLoadZero = 0x081,
  kAdd = 0x100,
  kSubtract = 0x101,
  kAnd = 0x102,
  kOr = 0x103,
  kXor = 0x104,
  kShiftLeft = 0x105,
  kShiftRight = 0x106,
  kStore = 0x180,
};
/// The operands below kSourceA are the general registers.
enum Operand { kSourceA = 0x20, kAccumulator = 0x31, kZeroFlag = 0x32 };

uint64_t flag(bool set) { return set ? ~uint64_t{0} : 0; }

struct Calculator {
  uint64_t a = 0, b = 0, accumulator = 0, zero = 0, carry = 0;

  void keep(uint64_t result, bool carried = false) {
    accumulator = result;
    zero = flag(result == 0);
    carry = flag(carried);
  }
};

}  // namespace

uint32_t Registers::read(uint32_t address) const {
  switch (const uint32_t offset = address % kBytes) {
    case kGlobalClock:
    case kContextClock: return static_cast<uint32_t>(gpuTicks());
    case kGlobalClock + 4:
    case kContextClock + 4: return gpuTicks() >> 32;
    default: return words_[offset / 4];
  }
}

void Registers::calculate(Command command, unsigned length) {
  Calculator unit;
  const auto valueOf = [&](uint32_t operand) {
    if (operand < kSourceA) return readWide(general(operand));
    if (operand == kAccumulator) return unit.accumulator;
    return operand == kZeroFlag ? unit.zero : unit.carry;
  };
  for (unsigned word = 1; word < length; ++word) {
    const Field source{word, 0, 10}, target{word, 10, 10}, operation{word, 20, 10};
    const uint64_t inversion = flag(command[Field{word, 30}]);
    uint64_t& loaded = command[target] == kSourceA ? unit.a : unit.b;
    switch (command[operation]) {
      case kLoad: loaded = valueOf(command[source]) ^ inversion; break;
      case kLoadZero: loaded = inversion; break;
      case kAdd: unit.keep(unit.a + unit.b, unit.a + unit.b < unit.a); break;
      case kSubtract: unit.keep(unit.a - unit.b, unit.a < unit.b); break;
      case kAnd: unit.keep(unit.a & unit.b); break;
      case kOr: unit.keep(unit.a | unit.b); break;
      case kXor: unit.keep(unit.a ^ unit.b); break;
      case kShiftLeft: unit.keep(unit.a << unit.b % 64); break;
      case kShiftRight: unit.keep(unit.a >> unit.b % 64); break;
      case kStore: {
        const uint64_t value = valueOf(command[source]) ^ inversion;
        write(general(command[target]), static_cast<uint32_t>(value));
        write(general(command[target]) + 4, value >> 32);
        break;
      }
      default: break;
    }
  }
}

}  // namespace fake_xe
