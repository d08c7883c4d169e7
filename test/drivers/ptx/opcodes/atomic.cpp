// Atomic updates and fences. They are the host's own, since other threads share its memory.
#include "ptx/memory.hpp"
#include "ptx/statement.hpp"

namespace ptx {
namespace {

enum class Update : uint8_t {
  And,
  Or,
  Xor,
  Swap,
  CompareSwap,
  Add,
  Increment,
  Decrement,
  Min,
  Max
};

uint64_t floatSum(uint64_t old, uint64_t operand, Type type, bool flush) {
  if (kHalfPairs.has(type))
    return floatSum(old, operand, elementOf(type), flush) |
           floatSum(old >> 16, operand >> 16, elementOf(type), flush) << 16;
  return narrow(widen(old, type, flush) + widen(operand, type, flush), type, {.flush = flush});
}

uint64_t updated(const Instruction* at, const Thread& thread, uint64_t old) {
  const Details& details = *at->details;
  const Type type = details.type;
  const uint64_t operand = thread.read(at, 2) & lowBits(widthOf(type));
  switch (thread.read<Update>(details.operands[0])) {
    case Update::And: return old & operand;
    case Update::Or: return old | operand;
    case Update::Xor: return old ^ operand;
    case Update::Swap: return operand;
    case Update::CompareSwap: return old == operand ? thread.read(at, 3) : old;
    case Update::Increment: return old >= operand ? 0 : old + 1;
    case Update::Decrement: return old == 0 || old > operand ? operand : old - 1;
    case Update::Min: return integerValue(old, type) < integerValue(operand, type) ? old : operand;
    case Update::Max: return integerValue(old, type) > integerValue(operand, type) ? old : operand;
    case Update::Add: break;
  }
  if (!kFloats.has(type)) return old + operand;
  // Only single-precision sums in global memory flush subnormals.
  const Space space = details.space == Space::Generic ? spaceOf(thread.read(at, 1)) : details.space;
  return floatSum(old, operand, type, type == Type::F32 && space == Space::Global);
}

template <class T>
const Instruction* updateAtomically(const Instruction* at, Thread& thread) {
  const uint64_t address = thread.read(at, 1);
  if (at->details->space == Space::Generic && spaceOf(address) == Space::Local)
    thread.fault(Fault::Kind::IllegalAddress, at,
                 "atomic access to local address " + hexadecimal(address - kLocalWindow));
  auto* word =
      reinterpret_cast<T*>(reach(thread, at, at->details->space, {address, sizeof(T), true}));
  T old = __atomic_load_n(word, __ATOMIC_RELAXED);
  while (!__atomic_compare_exchange_n(word, &old, static_cast<T>(updated(at, thread, old)), true,
                                      __ATOMIC_SEQ_CST, __ATOMIC_RELAXED)) {
  }
  return thread.produce(at, old);
}

Types typesOf(Update update) {
  switch (update) {
    case Update::CompareSwap: return kBits;
    case Update::Add: return kWideIntegers | kFloats;
    case Update::Increment:
    case Update::Decrement: return Type::U32;
    case Update::Min:
    case Update::Max: return kWideIntegers;
    default: return Type::B32 | Type::B64;
  }
}

template <bool returnsOld>
void decodeAtomic(Statement& s) {
  Details& details = s.details();
  s.takeOrdering();
  if (s.take("global"))
    details.space = Space::Global;
  else if (s.takeAny({"shared", "shared::cta"}))
    details.space = Space::Shared;
  const uint32_t index =
      s.needAny({"and", "or", "xor", "exch", "cas", "add", "inc", "dec", "min", "max"});
  const auto update = static_cast<Update>(index);
  const Type type = details.type = s.takeType(typesOf(update));
  if (kHalves.has(type)) s.needAny({"noftz"});
  details.operands = {literal(index)};
  const Handler run = withInteger(
      type, []<class T>(T) -> Handler { return updateAtomically<std::make_unsigned_t<T>>; });
  s.emit(run, {returnsOld ? s.result() : Operand{kSinkSlot}, s.address(details.space),
               s.value(type), update == Update::CompareSwap ? s.value(type) : Operand{}});
}

/// ThreadSanitizer does not understand fences, but it does understand this equivalent.
const Instruction* fence(const Instruction* at, Thread&) {
  static uint32_t fences = 0;
  __atomic_fetch_add(&fences, 1, __ATOMIC_SEQ_CST);
  return at + 1;
}

void decodeFence(Statement& s) {
  s.takeAny({"sc", "acq_rel", "acquire", "release"});
  s.needAny({"cta", "cluster", "gpu", "sys"});
  s.emit(fence, {});
}

void decodeMemoryBarrier(Statement& s) {
  s.needAny({"cta", "gl", "sys"});
  s.emit(fence, {});
}

constexpr Opcode kAtomicOpcodes[] = {
    {"atom", decodeAtomic<true>},
    {"red", decodeAtomic<false>},
    {"fence", decodeFence},
    {"membar", decodeMemoryBarrier},
};

}  // namespace

std::span<const Opcode> atomicOpcodes() { return kAtomicOpcodes; }

}  // namespace ptx
