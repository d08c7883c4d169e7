// Barriers, and the instructions through which the lanes of a warp exchange values.
#include <algorithm>

#include "ptx/statement.hpp"
#include "ptx/synchronization.hpp"

namespace ptx {
namespace {

/// The operands of an exchange. The fourth depends on the instruction.
enum ExchangeOperand : size_t { kResult, kOffer, kPartners, kOption };

template <Exchange finish>
const Instruction* offer(const Instruction* at, Thread& thread) {
  return exchange(at, thread, thread.read<uint32_t>(at, kPartners), thread.read(at, kOffer),
                  finish);
}

uint64_t offerOf(const Thread& thread, uint32_t lane) { return thread.warp->lanes[lane].offer; }

void finishNothing(const Instruction*, Thread&, uint32_t) {}

enum class Shuffle : uint8_t { Up, Down, Butterfly, Index };

/// The details hold the result that says whether the source was in range, and the bounds.
template <Shuffle kind>
void finishShuffle(const Instruction* at, Thread& thread, uint32_t members) {
  const auto lane = static_cast<int32_t>(thread.lane);
  const int32_t step = thread.read<int32_t>(at, kOption) & 31;
  const auto bounds = thread.read<int32_t>(at->details->operands[1]);
  const int32_t segment = bounds >> 8 & 31;
  const int32_t limit = (lane & segment) | (bounds & 31 & ~segment);
  const std::array sources{lane - step, lane + step, lane ^ step,
                           (lane & segment) | (step & ~segment)};
  int32_t source = sources[static_cast<size_t>(kind)];
  const bool inRange = kind == Shuffle::Up ? source >= limit : source <= limit;
  if (!inRange) source = lane;
  thread.registers[at->details->operands[0].slot] = inRange;
  thread.produce(at, (members >> source & 1) != 0 ? offerOf(thread, source) : kGarbage);
}

enum class Vote : uint8_t { All, Any, Uniform, Ballot };

template <Vote kind>
void finishVote(const Instruction* at, Thread& thread, uint32_t members) {
  uint32_t ayes = 0;
  forEachBit(members, [&](uint32_t lane) { ayes |= (offerOf(thread, lane) & 1) << lane; });
  const std::array<uint32_t, 4> results{ayes == members, ayes != 0, ayes == members || ayes == 0,
                                        ayes};
  thread.produce(at, results[static_cast<size_t>(kind)]);
}

template <bool all>
void finishMatch(const Instruction* at, Thread& thread, uint32_t members) {
  uint32_t equal = 0;
  forEachBit(members, [&](uint32_t lane) {
    if (((offerOf(thread, lane) ^ thread.offer) & lowBits(widthOf(at->details->type))) == 0)
      equal |= 1U << lane;
  });
  thread.registers[at->slots[kOption]] = equal == members;
  thread.produce(at, !all || equal == members ? equal : 0);
}

enum class Reduction : uint8_t { Add, Min, Max, And, Or, Xor };

template <Reduction kind>
void finishReduction(const Instruction* at, Thread& thread, uint32_t members) {
  const auto valueOf = [&](uint32_t lane) {
    return static_cast<int64_t>(integerValue(offerOf(thread, lane), at->details->type));
  };
  int64_t total = valueOf(thread.lane);
  forEachBit(members & ~thread.laneBit(), [&](uint32_t lane) {
    const int64_t value = valueOf(lane);
    const std::array results{total + value, std::min(total, value), std::max(total, value),
                             total & value, total | value,          total ^ value};
    total = results[static_cast<size_t>(kind)];
  });
  thread.produce(at, total);
}

void decodeShuffle(Statement& s) {
  constexpr std::array handlers{
      offer<finishShuffle<Shuffle::Up>>, offer<finishShuffle<Shuffle::Down>>,
      offer<finishShuffle<Shuffle::Butterfly>>, offer<finishShuffle<Shuffle::Index>>};
  s.needAny({"sync"});
  const Type type = s.takeType(Type::B32);
  const auto [result, inRange] = s.resultPair();
  const Operand value = s.value(type);
  const Operand step = s.value(type);
  s.details().operands = {inRange, s.value(type)};
  s.emit(handlers[s.needAny({"up", "down", "bfly", "idx"})], {result, value, s.value(type), step});
}

void decodeVote(Statement& s) {
  constexpr std::array handlers{offer<finishVote<Vote::All>>, offer<finishVote<Vote::Any>>,
                                offer<finishVote<Vote::Uniform>>, offer<finishVote<Vote::Ballot>>};
  s.needAny({"sync"});
  const uint32_t kind = s.needAny({"all", "any", "uni", "ballot"});
  s.takeType(static_cast<Vote>(kind) == Vote::Ballot ? Type::B32 : Type::Pred);
  s.compute(handlers[kind], {Type::Pred, Type::B32});
}

void decodeMatch(Statement& s) {
  s.needAny({"sync"});
  const Type type = s.details().type = s.takeType(Type::B32 | Type::B64);
  const auto [result, allEqual] = s.resultPair();
  s.emit(s.needAny({"any", "all"}) == 1 ? offer<finishMatch<true>> : offer<finishMatch<false>>,
         {result, s.value(type), s.value(Type::B32), allEqual});
}

void decodeReduction(Statement& s) {
  constexpr std::array handlers{
      offer<finishReduction<Reduction::Add>>, offer<finishReduction<Reduction::Min>>,
      offer<finishReduction<Reduction::Max>>, offer<finishReduction<Reduction::And>>,
      offer<finishReduction<Reduction::Or>>,  offer<finishReduction<Reduction::Xor>>};
  s.needAny({"sync"});
  const Type type = s.details().type = s.takeType(Type::B32 | Type::U32 | Type::S32);
  s.compute(handlers[s.needAny({"add", "min", "max", "and", "or", "xor"})], {type, Type::B32});
}

void decodeClusterBarrier(Statement& s) {
  s.takeAny({"release", "relaxed", "acquire"});
  s.emit(s.needAny({"arrive", "wait"}) == 0 ? arriveInCluster : waitForCluster, {});
}

BarrierKind takeBarrierKind(Statement& s) {
  if (!s.take("red"))
    return s.needAny({"sync", "arrive"}) == 0 ? BarrierKind::Sync : BarrierKind::Arrive;
  constexpr std::array kinds{BarrierKind::Count, BarrierKind::All, BarrierKind::Any};
  const BarrierKind kind = kinds[s.needAny({"popc", "and", "or"})];
  s.takeType(kind == BarrierKind::Count ? Type::U32 : Type::Pred);
  return kind;
}

void decodeBarrier(Statement& s) {
  s.take("aligned");
  if (s.take("cluster")) return decodeClusterBarrier(s);
  if (s.take("warp")) {
    s.needAny({"sync"});
    return s.emit(offer<finishNothing>, {Operand{kSinkSlot}, Operand{}, s.value(Type::B32)});
  }
  s.take("cta");
  const BarrierKind kind = takeBarrierKind(s);
  const bool votes = kind != BarrierKind::Sync && kind != BarrierKind::Arrive;
  std::array<Operand, Instruction::kOperands> operands;
  operands[kBarrierResult] = votes ? s.result() : Operand{kSinkSlot};
  operands[kBarrierNumber] = s.value(Type::U32);
  if (s.argumentsLeft() > (votes ? 1 : 0)) operands[kBarrierThreads] = s.value(Type::U32);
  if (votes) operands[kBarrierVote] = s.value(Type::Pred);
  s.details().operands = {literal(static_cast<uint64_t>(kind))};
  s.emit(meetAtBarrier, operands);
}

void decodeActiveMask(Statement& s) {
  s.takeType(Type::B32);
  s.compute(converge, {});
}

constexpr Opcode kCollectiveOpcodes[] = {
    {"bar", decodeBarrier},           {"barrier", decodeBarrier},
    {"shfl", decodeShuffle},          {"vote", decodeVote},
    {"match", decodeMatch},           {"redux", decodeReduction},
    {"activemask", decodeActiveMask},
};

}  // namespace

std::span<const Opcode> collectiveOpcodes() { return kCollectiveOpcodes; }

}  // namespace ptx
