// Moves, loads, stores and address conversions.
#include <algorithm>

#include "ptx/memory.hpp"
#include "ptx/statement.hpp"

namespace ptx {
namespace {

constexpr Types kStorable = kBits | kIntegers | kReals | Type::B8 | Type::U8 | Type::S8;

// Any access may be one that the host synchronizes with, and on x86 this ordering is free.
template <class T>
T loadFrom(const std::byte* bytes) {
  return __atomic_load_n(reinterpret_cast<const T*>(bytes), __ATOMIC_ACQUIRE);
}

template <class T>
void storeTo(std::byte* bytes, T value) {
  __atomic_store_n(reinterpret_cast<T*>(bytes), value, __ATOMIC_RELEASE);
}

template <class T, Space space>
const Instruction* load(const Instruction* at, Thread& thread) {
  return thread.produce(
      at, loadFrom<T>(reach<space>(thread, at, {thread.read(at, 1), sizeof(T), false})));
}

template <class T, Space space>
const Instruction* store(const Instruction* at, Thread& thread) {
  storeTo(reach<space>(thread, at, {thread.read(at, 1), sizeof(T), true}), thread.read<T>(at, 0));
  return at + 1;
}

template <class T, bool writes>
const Instruction* moveVector(const Instruction* at, Thread& thread) {
  const Details& details = *at->details;
  const auto size = static_cast<uint32_t>(sizeof(T) * details.operands.size());
  std::byte* bytes = reach(thread, at, details.space, {thread.read(at, 1), size, writes});
  for (const Operand& element : details.operands) {
    if constexpr (writes)
      storeTo(bytes, thread.read<T>(element));
    else
      thread.registers[element.slot] = toBits(loadFrom<T>(bytes));
    bytes += sizeof(T);
  }
  return at + 1;
}

template <class T, bool writes, Space space>
constexpr Handler scalarHandler() {
  if constexpr (writes)
    return store<std::make_unsigned_t<T>, space>;
  else
    return load<T, space>;
}

template <bool writes>
void emitAccess(Statement& s, Type type, Operand address, std::vector<Operand> elements) {
  const Space space = s.details().space;
  const Handler run = withInteger(type, [&]<class T>(T) -> Handler {
    if (elements.size() > 1) return moveVector<T, writes>;
    switch (space) {
      case Space::Generic: return scalarHandler<T, writes, Space::Generic>();
      case Space::Shared: return scalarHandler<T, writes, Space::Shared>();
      case Space::Local: return scalarHandler<T, writes, Space::Local>();
      case Space::Param: return scalarHandler<T, writes, Space::Param>();
      default: return scalarHandler<T, writes, Space::Global>();
    }
  });
  s.emit(run, {elements[0], address});
  if (elements.size() > 1) s.details().operands = std::move(elements);
}

void takeAccessModifiers(Statement& s) {
  s.details().space = s.takeSpace();
  s.takeOrdering();
  s.takeAny({"ca", "cg", "cs", "lu", "cv", "wb", "wt"});
  s.takeAny({"L1::evict_normal", "L1::evict_unchanged", "L1::evict_first", "L1::evict_last",
             "L1::no_allocate"});
  s.takeAny({"L2::64B", "L2::128B", "L2::256B"});
}

void decodeLoad(Statement& s) {
  takeAccessModifiers(s);
  s.take("nc");
  const Type type = s.takeType(kStorable);
  std::vector<Operand> elements = s.results(s.takeVectorLength());
  emitAccess<false>(s, type, s.address(s.details().space), std::move(elements));
}

void decodeStore(Statement& s) {
  takeAccessModifiers(s);
  if (s.details().space == Space::Const) s.reject("constant memory is read-only");
  const Type type = s.takeType(kStorable);
  const Operand address = s.address(s.details().space);
  emitAccess<true>(s, type, address, s.values(type, s.takeVectorLength()));
}

/// The second operand is the width of an element.
const Instruction* pack(const Instruction* at, Thread& thread) {
  const auto width = thread.read<uint32_t>(at, 1);
  uint64_t packed = 0;
  for (uint32_t index = 0; const Operand& element : at->details->operands)
    packed |= (thread.read(element) & lowBits(width)) << width * index++;
  return thread.produce(at, packed);
}

const Instruction* unpack(const Instruction* at, Thread& thread) {
  const uint64_t packed = thread.read(at, 0);
  const auto width = thread.read<uint32_t>(at, 1);
  for (uint32_t index = 0; const Operand& element : at->details->operands)
    thread.registers[element.slot] = packed >> width * index++;
  return at + 1;
}

uint32_t packedLength(Statement& s, Type type) {
  const auto length = static_cast<uint32_t>(s.nextLength());
  if (!kBits.has(type) || !std::has_single_bit(length) || length > sizeOf(type))
    s.reject("the vector does not fit the type");
  return length;
}

void decodeMove(Statement& s) {
  const Type type = s.takeType(kBits | kIntegers | kReals | Type::Pred);
  if (s.nextIs(Statement::Form::Vector)) {
    const uint32_t length = packedLength(s, type);
    s.details().operands = s.results(length);
    return s.emit(unpack, {s.value(type), literal(widthOf(type) / length)});
  }
  const Operand result = s.result();
  if (!s.nextIs(Statement::Form::Vector)) return s.emitMove(result, s.value(type));
  const uint32_t length = packedLength(s, type);
  s.details().operands = s.values(widthOf(type) / length == 32 ? Type::B32 : type, length);
  s.emit(pack, {result, literal(widthOf(type) / length)});
}

Space needSpace(Statement& s) {
  const Space space = s.takeSpace();
  if (space == Space::Generic) s.reject("no known state space");
  return space;
}

void decodeAddressConversion(Statement& s) {
  Space space = needSpace(s);
  if (space == Space::Param && !s.inKernel()) space = Space::Local;
  const Operand result = s.result();
  Operand address = s.value(s.takeType(Type::U64));
  address.constant += s.take("to") ? -windowOf(space) : windowOf(space);
  s.emitMove(result, address);
}

const Instruction* testSpace(const Instruction* at, Thread& thread) {
  const uint64_t address = thread.read(at, 1);
  Space space = spaceOf(address);
  for (const Region& home : thread.launch->code.homes)
    if (!home.writable && holds(home, address, 1)) space = Space::Const;
  return thread.produce(at, space == at->details->space);
}

void decodeSpaceTest(Statement& s) {
  s.details().space = needSpace(s);
  s.compute(testSpace, {Type::U64});
}

/// The operands are the target, the source, the size, and how much of it is read and not zeroed.
const Instruction* copyToShared(const Instruction* at, Thread& thread) {
  const auto size = thread.read<uint32_t>(at, 2);
  const auto copied = std::min(thread.read<uint32_t>(at, 3), size);
  std::byte* to = reach(thread, at, Space::Shared, {thread.read(at, 0), size, true});
  std::fill_n(to, size, std::byte{0});
  if (copied != 0)
    std::copy_n(reach(thread, at, Space::Global, {thread.read(at, 1), size, false}), copied, to);
  return at + 1;
}

/// An asynchronous copy ends at once, so there is never anything to wait for.
void decodeAsyncCopy(Statement& s) {
  s.needAny({"async"});
  if (s.takeAny({"commit_group", "wait_all"})) return;
  if (s.take("wait_group")) {
    s.value(Type::U32);
    return;
  }
  s.needAny({"ca", "cg"});
  s.needAny({"shared", "shared::cta"});
  s.needAny({"global"});
  Space to = Space::Shared;
  Space from = Space::Global;
  std::array<Operand, Instruction::kOperands> operands{s.address(to), s.address(from),
                                                       s.value(Type::U32)};
  const Operand size = operands[2];
  if (size.slot != kZeroSlot || (size.constant != 4 && size.constant != 8 && size.constant != 16))
    s.reject("the size must be 4, 8 or 16");
  operands[3] = s.argumentsLeft() > 0 ? s.value(Type::U32) : size;
  s.emit(copyToShared, operands);
}

/// There are no caches, and a prefetch never faults.
void decodePrefetch(Statement& s) {
  Space space = s.takeSpace();
  s.needAny({"L1", "L2", "L2::evict_last", "L2::evict_normal"});
  s.address(space);
}

constexpr Opcode kMovementOpcodes[] = {
    {"mov", decodeMove},           {"ld", decodeLoad},           {"ldu", decodeLoad},
    {"st", decodeStore},           {"cp", decodeAsyncCopy},      {"cvta", decodeAddressConversion},
    {"isspacep", decodeSpaceTest}, {"prefetch", decodePrefetch}, {"prefetchu", decodePrefetch},
};

}  // namespace

std::span<const Opcode> movementOpcodes() { return kMovementOpcodes; }

}  // namespace ptx
