#include "cuda/late_writes.hpp"

#include <map>

#include "base/on_exit.hpp"
#include "base/os/forever.hpp"

namespace urchin::cu {
namespace {

struct AllStreams {
  AwaitedWrites writes;
  std::mutex mutex;
  std::map<CUstream, std::weak_ptr<AwaitedWrites>> shared;
};

}  // namespace

LateWrites AwaitedWrites::everywhere() {
  return LateWrite::isAnyPending() ? forever<AllStreams>().writes.all() : nullptr;
}

std::shared_ptr<AwaitedWrites> AwaitedWrites::share(CUstream stream,
                                                    std::shared_ptr<AwaitedWrites> own) {
  auto& [writes, mutex, shared] = forever<AllStreams>();
  const std::lock_guard lock(mutex);
  if (auto earlier = shared[stream].lock()) return earlier;
  shared[stream] = own;
  std::erase_if(shared, [](const auto& entry) { return entry.second.expired(); });
  return own;
}

Status AwaitedWrites::begin(const std::function<Status(std::shared_ptr<LateWrite>)>& enqueueEnd) {
  const std::lock_guard lock(beginning_);
  const auto write = std::make_shared<LateWrite>(id_);
  const LateWrites one = std::make_shared<std::vector<std::shared_ptr<LateWrite>>>(1, write);
  OnExit giveUp([&] { write->end(); });
  add(one);
  forever<AllStreams>().writes.add(one);
  UR_TRY(enqueueEnd(write));
  giveUp.cancel();
  write->noteEnqueued();
  return {};
}

void AwaitedWrites::add(const LateWrites& more) {
  for (;;) {
    const LateWrites before = all();
    auto merged = std::make_shared<std::vector<std::shared_ptr<LateWrite>>>();
    for (const LateWrites& list : {before, more}) {
      if (list) merged->insert(merged->end(), list->begin(), list->end());
    }
    std::erase_if(*merged, [](const auto& write) { return write->hasEnded(); });
    std::ranges::sort(*merged, std::greater(), &LateWrite::place);
    size_t kept = 0;
    for (const auto& write : *merged) {
      if (kept == 0 || !(*merged)[kept - 1]->covers(*write)) (*merged)[kept++] = write;
    }
    merged->resize(kept);
    const std::lock_guard lock(lock_);
    if (all_ != before) continue;
    all_ = std::move(merged);
    return;
  }
}

bool AwaitedWrites::isAnyPending() const {
  const LateWrites writes = all();
  return writes && !std::ranges::all_of(*writes, &LateWrite::hasEnded);
}

}  // namespace urchin::cu
