#include "plan.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <random>
#include <sstream>

namespace load {
namespace {

constexpr size_t kSteps = 300;
constexpr size_t kArrays = 6;
constexpr size_t kLanes = 4;
// With room for the steps that wind up.
using Steps = std::bitset<kSteps + 4 * kArrays>;

// Works out the least that a step must wait for, from the rules of the specification.
class Ordering {
 public:
  explicit Ordering(Plan& plan) : plan_(plan) {}

  // Appends the step, which must not start before `needed` have ended.
  Index append(Step step, std::vector<Index> needed) {
    const auto index = static_cast<Index>(plan_.steps.size());
    Steps& called = called_[step.thread];
    std::ranges::sort(needed, std::greater{});
    needed.erase(std::unique(needed.begin(), needed.end()), needed.end());
    step.after.insert(step.after.end(), needed.begin(), needed.end());
    for (const Index earlier : step.after) called |= calledBy_[earlier];

    Steps ended = ended_[step.thread];
    if (step.lane != kNone) ended |= orderedByQueue(step, needed.empty());
    for (const Index earlier : needed) {
      if (ended[earlier] && !isJoin(step)) continue;
      step.waits.push_back(earlier);
      plan_.steps[earlier].signals = true;
      ended |= endedBy_[earlier];
    }
    if (step.action == Action::Map) learn(step, ended);
    ended.set(index);
    if (step.blocking) learn(step, ended);
    calledBy_.push_back(called.set(index));
    endedBy_.push_back(ended);
    plan_.steps.push_back(std::move(step));
    return index;
  }

 private:
  // For these an empty wait list has a meaning of its own.
  static bool isJoin(const Step& step) {
    return step.action == Action::Marker || step.action == Action::Barrier;
  }

  // A queue orders only the calls that are known to have come first: other threads race.
  Steps orderedByQueue(const Step& step, bool noWaits) const {
    const bool all = plan_.lanes[step.lane].inOrder || step.action == Action::Finish ||
                     (isJoin(step) && noWaits);
    Steps ended;
    for (Index i = 0; i < plan_.steps.size(); ++i) {
      const Step& earlier = plan_.steps[i];
      if (earlier.action == Action::Flush) continue;
      if (earlier.lane == step.lane && called_[step.thread][i] &&
          (all || earlier.action == Action::Barrier))
        ended |= endedBy_[i];
    }
    return ended;
  }

  void learn(Step& step, const Steps& ended) {
    const Steps news = ended & ~ended_[step.thread];
    for (Index i = 0; i <= plan_.steps.size(); ++i) {
      const Step& other = i < plan_.steps.size() ? plan_.steps[i] : step;
      if (news[i] && other.action == Action::Read) step.proves.push_back(i);
    }
    ended_[step.thread] |= ended;
  }

  Plan& plan_;
  // What each thread knows to have been called, and to have ended.
  std::array<Steps, kThreads> called_, ended_;
  // What the return of each step's call implies, and what its end does.
  std::vector<Steps> calledBy_, endedBy_;
};

class Planner {
 public:
  Planner(uint32_t seed, const Abilities& abilities) : random_(seed), abilities_(abilities) {}

  Plan make() && {
    for (Index& lane : lanes_) lane = newLane();
    for (Index& array : arrays_) array = allocate();
    while (plan_.steps.size() < kSteps) act();
    for (const Index array : arrays_) retire(array);
    awaitAll();
    return std::move(plan_);
  }

 private:
  // The sequential model of an array, and the steps that a new use of it may conflict with.
  struct State {
    std::vector<uint32_t> words;
    Index maker = kNone;
    Index writer = kNone;
    std::vector<Index> readers;
    std::vector<Index> users;
  };

  // The standard's distributions differ between libraries, and a seed should not.
  uint32_t below(size_t limit) { return random_() % limit; }
  bool oneIn(size_t odds) { return below(odds) == 0; }
  template <class List>
  auto& anyOf(List& list) {
    return list[below(list.size())];
  }

  void act() {
    const Index array = anyOf(arrays_);
    const uint32_t roll = below(100);
    if (roll < 14) return read(array, !oneIn(2));
    if (roll < 20) return write(array, false);
    if (roll < 38) return copy(array, anyOf(arrays_));
    if (roll < 46) return fill(array);
    if (roll < 62) return launch(Action::AddKernel, array);
    if (roll < 68) return launch(Action::SlowKernel, array);
    if (roll < 74) return copyByKernel(array, anyOf(arrays_));
    if (roll < 77) return map(array);
    if (roll < 85) return join(oneIn(3) ? Action::Marker : Action::Barrier);
    if (roll < 87) return join(Action::Wait);
    if (roll < 89) return drain();
    if (roll < 92) {
      const Index lane = newLane();
      anyOf(lanes_) = lane;
      return;
    }
    Index& replaced = anyOf(arrays_);
    retire(replaced);
    replaced = allocate();
  }

  Index newLane() {
    plan_.lanes.push_back({below(abilities_.devices), !abilities_.outOfOrder || oneIn(2)});
    return plan_.lanes.size() - 1;
  }

  // Device and shared memory are used on their own device, but for a copy between two devices.
  Index homeOf(Index array) const {
    const Array& described = plan_.arrays[array];
    const bool bound = described.storage == Storage::Device || described.storage == Storage::Shared;
    return bound ? described.device : kNone;
  }

  Index laneOn(Index device) {
    Index& lane = anyOf(lanes_);
    if (device == kNone || plan_.lanes[lane].device == device) return lane;
    for (const Index other : lanes_)
      if (plan_.lanes[other].device == device) return other;
    lane = newLane();
    plan_.lanes[lane].device = device;
    return lane;
  }

  Step begin(Action action, Index lane) {
    // Runs on one thread get well ahead of the device.
    if (oneIn(3)) thread_ = below(kThreads);
    return {.action = action,
            .thread = thread_,
            .lane = lane,
            .value = static_cast<uint32_t>(random_()),
            .signals = lane != kNone && oneIn(4)};
  }

  Step beginOn(Action action, Index array, bool whole) {
    Step step = begin(action, laneOn(homeOf(array)));
    const uint32_t words = plan_.arrays[array].words;
    step.to = array;
    step.count = whole ? words : 1 + below(words);
    step.toOffset = below(words - step.count + 1);
    return step;
  }

  void append(Step step) {
    std::vector<Index> needed;
    for (const Index array : {step.to, step.from}) {
      if (array == kNone) continue;
      const State& state = states_[array];
      step.after.push_back(state.maker);
      if (state.writer != kNone) needed.push_back(state.writer);
      if (array == step.to) needed.insert(needed.end(), state.readers.begin(), state.readers.end());
    }
    const Index to = step.to, from = step.from;
    const Index index = enqueue(std::move(step), needed);
    if (from != kNone) {
      states_[from].readers.push_back(index);
      states_[from].users.push_back(index);
    }
    if (to != kNone) {
      states_[to].writer = index;
      states_[to].readers.clear();
      states_[to].users.push_back(index);
    }
  }

  Index enqueue(Step step, const std::vector<Index>& needed) {
    return commands_.emplace_back(ordering_.append(std::move(step), needed));
  }

  Index allocate() {
    const auto array = static_cast<Index>(plan_.arrays.size());
    // Few sizes, so that freed blocks are soon used again.
    constexpr std::array<uint32_t, 4> kSizes{32, 64, 250, kMostWords};
    const Storage storage = anyOf(abilities_.storages);
    plan_.arrays.push_back({storage, below(abilities_.devices), anyOf(kSizes)});
    State& state = states_.emplace_back();
    state.words.resize(plan_.arrays[array].words);
    if (storage != Storage::Buffer && abilities_.orderedAllocation && oneIn(2)) {
      Step step = begin(Action::AllocateInOrder, laneOn(homeOf(array)));
      step.to = array;
      state.maker = state.writer = enqueue(step, {});
    } else {
      Step step = begin(Action::Allocate, kNone);
      step.to = array;
      if (storage == Storage::Buffer && oneIn(2)) randomize(step, state.words.size());
      state.maker = ordering_.append(step, {});
      if (!step.written.empty()) return array;
    }
    write(array, true);
    return array;
  }

  // The read is still pending at the free, and shows if the memory is used again too soon.
  void retire(Index array) {
    read(array, true);
    if (plan_.arrays[array].storage == Storage::Buffer) return;
    const State& state = states_[array];
    const bool ordered = plan_.steps[state.maker].action == Action::AllocateInOrder && !oneIn(4);
    Step step =
        ordered ? begin(Action::FreeInOrder, laneOn(homeOf(array))) : begin(Action::Free, kNone);
    step.to = array;
    if (ordered) return append(step);
    step.after = state.users;
    ordering_.append(step, {});
  }

  void randomize(Step& step, size_t count) {
    step.written.resize(count);
    for (uint32_t& word : step.written) word = random_();
    std::ranges::copy(step.written, &states_[step.to].words[step.toOffset]);
  }

  void write(Index array, bool whole) {
    Step step = beginOn(Action::Write, array, whole);
    step.blocking = oneIn(12);
    randomize(step, step.count);
    append(step);
  }

  void read(Index array, bool whole) {
    Step step = beginOn(Action::Read, array, whole);
    std::swap(step.from, step.to);
    std::swap(step.fromOffset, step.toOffset);
    step.blocking = oneIn(12);
    const uint32_t* first = &states_[array].words[step.fromOffset];
    step.expected.assign(first, first + step.count);
    append(step);
  }

  void map(Index array) {
    if (plan_.arrays[array].storage != Storage::Buffer) return;
    Step step = beginOn(Action::Map, array, false);
    const uint32_t* first = &states_[array].words[step.toOffset];
    step.expected.assign(first, first + step.count);
    randomize(step, step.count);
    append(step);
  }

  void fill(Index array) {
    const Step step = beginOn(Action::Fill, array, false);
    std::fill_n(&states_[array].words[step.toOffset], step.count, step.value);
    append(step);
  }

  void copy(Index to, Index from) {
    const Array &target = plan_.arrays[to], &source = plan_.arrays[from];
    const bool mixed = (target.storage == Storage::Buffer) != (source.storage == Storage::Buffer);
    const bool viaHost = target.storage == Storage::Host || source.storage == Storage::Host;
    if (to == from || (mixed && !viaHost)) return;
    const bool pulls = homeOf(from) == kNone || (homeOf(to) != kNone && oneIn(2));
    Step step = begin(Action::Copy, laneOn(homeOf(pulls ? to : from)));
    step.to = to;
    step.from = from;
    step.count = 1 + below(std::min(target.words, source.words));
    step.toOffset = below(target.words - step.count + 1);
    step.fromOffset = below(source.words - step.count + 1);
    std::copy_n(&states_[from].words[step.fromOffset], step.count,
                &states_[to].words[step.toOffset]);
    append(step);
  }

  void launch(Action action, Index array) {
    Step step = beginOn(action, array, false);
    step.count = std::min(step.count, 32u);
    if (plan_.arrays[array].storage == Storage::Buffer) step.toOffset = 0;
    for (uint32_t i = 0; i < step.count; ++i) {
      uint32_t& word = states_[array].words[step.toOffset + i];
      word = step.value + (action == Action::AddKernel ? word : 0);
    }
    append(step);
  }

  void copyByKernel(Index to, Index from) {
    const Index home = homeOf(to) != kNone ? homeOf(to) : homeOf(from);
    if (to == from || (homeOf(from) != kNone && homeOf(from) != home)) return;
    Step step = begin(Action::CopyKernel, laneOn(home));
    step.to = to;
    step.from = from;
    step.count = 1;
    states_[to].words[0] = states_[from].words[0];
    append(step);
  }

  void join(Action action) {
    const bool onHost = action == Action::Wait;
    Step step = begin(action, onHost ? kNone : laneOn(kNone));
    step.blocking = onHost;
    std::vector<Index> needed;
    for (uint32_t left = below(3) + (onHost ? 1 : 0); left > 0 && !commands_.empty(); --left)
      needed.push_back(commands_.rbegin()[below(std::min<size_t>(commands_.size(), 12))]);
    if (onHost)
      ordering_.append(step, needed);
    else
      enqueue(step, needed);
  }

  void drain() {
    const Index lane = laneOn(kNone);
    Step step = begin(oneIn(2) ? Action::Finish : Action::Flush, lane);
    step.blocking = step.action == Action::Finish;
    ordering_.append(step, {});
  }

  // Waits for the ends of the graph, since most queues are gone by now.
  void awaitAll() {
    Step step = begin(Action::Wait, kNone);
    step.blocking = true;
    ordering_.append(step, commands_);
  }

  std::mt19937 random_;
  const Abilities& abilities_;
  Plan plan_;
  Ordering ordering_{plan_};
  std::vector<State> states_;
  std::vector<Index> commands_;  // The steps that can have an event.
  std::array<Index, kArrays> arrays_{};
  std::array<Index, kLanes> lanes_{};
  Index thread_ = 0;
};

}  // namespace

Plan makePlan(uint32_t seed, const Abilities& abilities) { return Planner(seed, abilities).make(); }

std::string describe(const Plan& plan, Index index) {
  constexpr std::array kActions{"allocate",    "allocate in order",
                                "free",        "free in order",
                                "write",       "read",
                                "copy",        "fill",
                                "map",         "add kernel",
                                "slow kernel", "copy kernel",
                                "marker",      "barrier",
                                "flush",       "finish",
                                "wait"};
  constexpr std::array kStorages{"buffer", "device USM", "host USM", "shared USM"};
  const Step& step = plan.steps[index];
  std::ostringstream text;
  text << "step " << index << ", thread " << step.thread << ": "
       << (step.blocking ? "blocking " : "") << kActions.at(static_cast<size_t>(step.action));
  const auto name = [&](const char* role, Index array, uint32_t offset) {
    if (array == kNone) return;
    text << role << kStorages.at(static_cast<size_t>(plan.arrays[array].storage)) << " " << array
         << " [" << offset << ", " << offset + step.count << ")";
  };
  name(" from ", step.from, step.fromOffset);
  name(" to ", step.to, step.toOffset);
  if (step.lane != kNone) {
    const Lane& lane = plan.lanes[step.lane];
    text << " on " << (lane.inOrder ? "in-order" : "out-of-order") << " queue " << step.lane
         << " of device " << lane.device;
  }
  if (!step.waits.empty()) text << ", waiting for";
  for (const Index earlier : step.waits) text << " " << earlier;
  return text.str();
}

}  // namespace load
