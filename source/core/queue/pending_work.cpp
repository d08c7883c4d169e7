#include "base/on_exit.hpp"
#include "core/backend.hpp"

namespace urchin {

PendingWork::PendingWork() {
  // Each context gets its own range of epochs, so an epoch also identifies its context.
  constexpr int kBitsForEach = 44;
  static constinit std::atomic<Epoch> contexts = 0;
  epoch_ = (contexts++ << kBitsForEach) + 1;
}

void PendingWork::add(std::shared_ptr<Fence> fence, std::span<const Mention> mentions,
                      Epoch latestIndirectEpoch, size_t distant) {
  constexpr size_t kLeastBatch = 33;
  Commands::Items one{{std::move(fence), reaching_.end(), withBuffers_.end(), batches_.end(), {}}};
  Epoch latestBufferEpoch = kNoEpoch;
  for (const auto& [address, epoch] : mentions) {
    if (address == kAnyBuffer) latestBufferEpoch = std::max(latestBufferEpoch, epoch);
  }
  std::vector<Mention> batch;
  if (distant >= kLeastBatch) {
    batch.assign(mentions.data(), mentions.data() + distant);
    mentions = mentions.subspan(std::exchange(distant, 0));
  }
  one.front().mentions.reserve(mentions.size());
  const std::lock_guard lock(mutex_);
  const auto command = commands_.append(one);
  empty_ = false;
  OnExit undo([&] { drop(command); });
  if (latestIndirectEpoch != kNoEpoch)
    command->reaching = reaching_.emplace(latestIndirectEpoch, command);
  if (latestBufferEpoch != kNoEpoch)
    command->withBuffers = withBuffers_.emplace(latestBufferEpoch, command);
  if (!batch.empty()) command->batch = batches_.insert(batches_.end(), {command, std::move(batch)});
  for (const auto& [address, epoch] : mentions) {
    const bool isDistant = command->mentions.size() < distant;
    command->mentions.push_back(mentions_.emplace(address, Use{epoch, command, isDistant}));
  }
  undo.cancel();
  commands_.sweep(Commands::kFew, [this](auto each) { return dropIfFinished(each); });
}

void PendingWork::drop(Commands::Iterator command) {
  if (command->reaching != reaching_.end()) reaching_.erase(command->reaching);
  if (command->withBuffers != withBuffers_.end()) withBuffers_.erase(command->withBuffers);
  if (command->batch != batches_.end()) batches_.erase(command->batch);
  for (const auto mention : command->mentions) mentions_.erase(mention);
  commands_.erase(command);
  empty_ = commands_.empty();
}

bool PendingWork::dropIfFinished(Commands::Iterator command) {
  if (!command->fence->done()) return false;
  drop(command);
  return true;
}

void PendingWork::dropFinished() {
  if (empty()) return;
  const std::lock_guard lock(mutex_);
  commands_.sweep(Commands::kFew, [this](auto each) { return dropIfFinished(each); });
}

size_t PendingWork::countUnfinished() {
  const std::lock_guard lock(mutex_);
  commands_.sweep(Commands::kAll, [this](auto each) { return dropIfFinished(each); });
  return commands_.size();
}

bool PendingWork::Batch::has(uintptr_t start, size_t size, Epoch allocated) {
  if (!std::exchange(isSorted, true)) {
    // Only the latest mention of each address is kept.
    std::ranges::sort(mentions, {},
                      [](Mention each) { return std::pair(each.address, ~each.epoch); });
    mentions.erase(std::ranges::unique(mentions, {}, &Mention::address).begin(), mentions.end());
  }
  for (auto each = std::ranges::lower_bound(mentions, start, {}, &Mention::address);
       each != mentions.end() && each->address - start <= size; ++each) {
    if (each->epoch >= allocated) return true;
  }
  return false;
}

PendingWork::Users PendingWork::findUsersOfRange(uintptr_t start, size_t size, Epoch allocated) {
  Users users;
  const std::lock_guard lock(mutex_);
  for (auto next = batches_.begin(); next != batches_.end();) {
    Batch& batch = *next++;
    if (!batch.isSorted && dropIfFinished(batch.command)) continue;
    if (batch.has(start, size, allocated)) users.possible.push_back(batch.command->fence);
  }
  for (auto entry = mentions_.lower_bound(start);
       entry != mentions_.end() && entry->first - start <= size; ++entry) {
    const auto& [epoch, command, isDistant] = entry->second;
    Fences& fences = isDistant || entry->first - start == size ? users.possible : users.certain;
    if (epoch >= allocated && (fences.empty() || fences.back() != command->fence))
      fences.push_back(command->fence);
  }
  return users;
}

std::shared_ptr<Fence> PendingWork::latestReachingAnyMemory(Epoch first, Epoch last,
                                                            bool orBuffers) {
  const auto latestIn = [&](ByEpoch& index) -> std::shared_ptr<Fence> {
    for (const auto after = index.upper_bound(last); after != index.begin();) {
      const auto [epoch, command] = *std::prev(after);
      if (epoch < first) break;
      if (!dropIfFinished(command)) return command->fence;
    }
    return nullptr;
  };
  const std::lock_guard lock(mutex_);
  const auto fence = latestIn(reaching_);
  return fence || !orBuffers ? fence : latestIn(withBuffers_);
}

bool PendingWork::anyOf(const std::function<bool(const Fence&)>& test) {
  const std::lock_guard lock(mutex_);
  return std::any_of(commands_.begin(), commands_.end(),
                     [&](const Command& command) { return test(*command.fence); });
}

}  // namespace urchin
