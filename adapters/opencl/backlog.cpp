#include "opencl/backend.hpp"

namespace urchin::cl {
namespace {

constexpr size_t kFewestEntries = 16;
/// `dropOldestFinished` leaves a longer list to `makeRoom`, because dropping the first entry moves
/// all the others.
constexpr size_t kMostToShift = 32;
/// `makeRoom` queries the driver only from this length on. Intel's GPU driver is slow to report
/// that a recent command is unfinished, so a shorter list is pruned at the application's next wait.
constexpr size_t kFewestToQuery = 256;

cl_int statusOf(const Backlog::Entry& entry) {
  return entry.shared ? entry.shared->status() : statusOrQueued(entry.own.get());
}

size_t addressesIn(std::span<const Backlog::Entry> entries) {
  size_t count = 0;
  for (const Backlog::Entry& entry : entries) count += entry.addresses;
  return count;
}

}  // namespace

template <class IsFinished>
void Backlog::dropIf(size_t first, IsFinished isFinished) {
  const size_t handedOver = handedOver_;
  size_t kept = first;
  auto from =
      addresses_.end() - static_cast<ptrdiff_t>(addressesIn(std::span(entries_).subspan(first)));
  auto to = from;
  for (size_t index = first; index < entries_.size(); ++index) {
    Entry& entry = entries_[index];
    const auto own = std::exchange(from, from + entry.addresses);
    if (isFinished(entry)) {
      if (index < handedOver) --handedOver_;
      continue;
    }
    to = to == own ? from : std::copy(own, from, to);
    if (kept++ != index) entries_[kept - 1] = std::move(entry);
  }
  spareEntries_ += entries_.size() - kept;
  spareAddresses_ += addresses_.end() - to;
  entries_.resize(kept);
  addresses_.erase(to, addresses_.end());
}

void Backlog::dropFinished(size_t first) {
  // In an in-order queue, a binary search finds the latest complete command in a few queries.
  uint64_t drained = 0;
  size_t low = first, high = entries_.size();
  for (size_t probe = high - 1; low < high && entries_[probe].coversEarlier;
       probe = (low + high) / 2) {
    if (statusOf(entries_[probe]) == CL_COMPLETE) {
      drained = std::max(drained, entries_[probe].number);
      low = probe + 1;
    } else {
      high = probe;
    }
  }
  const bool isSettled = low >= high;
  dropIf(first, [&](const Entry& entry) {
    return entry.number <= drained || (!isSettled && statusOf(entry) <= CL_COMPLETE);
  });
}

[[gnu::noinline]] void Backlog::makeRoom(size_t addresses) {
  if (entries_.size() >= kFewestToQuery) dropFinished(0);
  // Half of the capacity stays free, which spreads the cost of the queries over many commands.
  const auto grow = [](auto& items, size_t& spare, size_t least) {
    if (spare >= std::max(least, items.capacity() / 2)) return;
    const size_t before = items.capacity();
    items.reserve(2 * before + least);
    spare += items.capacity() - before;
  };
  grow(entries_, spareEntries_, kFewestEntries);
  grow(addresses_, spareAddresses_, kFewestEntries * addresses);
}

uint32_t Backlog::addPossible(const MemoryReach& reach) {
  const size_t before = addresses_.size();
  reach.forEachPossibleAddress([&](uintptr_t address) { addresses_.push_back(address); });
  return static_cast<uint32_t>(addresses_.size() - before);
}

void Backlog::dropOldestFinished() {
  if (entries_.size() > kMostToShift) return;
  // Up to two entries are dropped for each one added, so that the list shrinks again.
  const size_t most = std::min<size_t>(2, entries_.size());
  size_t finished = 0;
  while (finished < most && statusOf(entries_[finished]) == CL_COMPLETE) ++finished;
  if (finished == 0) return;
  dropIf(0, [end = entries_.data() + finished](const Entry& entry) { return &entry < end; });
}

void Backlog::dropKnownFinished(uint64_t drained) {
  const auto isFinished = [&](const Entry& entry) {
    return entry.number <= drained || (entry.shared && entry.shared->isComplete);
  };
  const std::lock_guard lock(lock_);
  // A long list is scanned only when the scan is likely to halve it.
  if (entries_.size() <= kFewestEntries || isFinished(entries_[entries_.size() / 2]))
    dropIf(0, isFinished);
}

Result<bool> Backlog::pollIsEmpty() {
  const std::lock_guard lock(lock_);
  while (!entries_.empty()) {
    UR_TRY_ASSIGN(const cl_int status, executionStatus(entries_.back().event()));
    if (status > CL_COMPLETE) return false;
    dropIf(entries_.size() - 1, [](const Entry&) { return true; });
  }
  return true;
}

void Backlog::handOver(PendingWork& work) {
  const std::lock_guard lock(lock_);
  dropFinished(handedOver_);
  std::vector<Mention> mentions;
  size_t address = addresses_.size() - addressesIn(std::span(entries_).subspan(handedOver_));
  for (; handedOver_ < entries_.size(); ++handedOver_) {
    Entry& entry = entries_[handedOver_];
    if (!entry.shared) {
      entry.shared = std::make_shared<Mark>();
      entry.shared->event = std::move(entry.own);
    }
    entry.shared->mayPoll = entry.mayPoll;
    entry.shared->prints = entry.prints;
    mentions.clear();
    while (mentions.size() < entry.addresses)
      mentions.push_back({addresses_[address++], entry.epoch});
    auto fence = std::make_shared<Fence>();
    fence->add(entry.shared);
    work.add(std::move(fence), mentions, entry.reachesAnything ? entry.epoch : kNoEpoch,
             entry.possible);
  }
}

}  // namespace urchin::cl
