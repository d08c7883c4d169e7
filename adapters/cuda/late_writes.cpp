#include "cuda/late_writes.hpp"

namespace urchin::cu {

void AwaitedWrites::add(const LateWrites& more) {
  for (;;) {
    const LateWrites before = all();
    auto merged = std::make_shared<std::vector<std::shared_ptr<LateWrite>>>();
    for (const LateWrites& list : {before, more}) {
      for (size_t i = 0; list && i < list->size(); ++i) {
        const std::shared_ptr<LateWrite>& write = (*list)[i];
        if (write->hasEnded() ||
            std::ranges::any_of(*merged, [&](const auto& kept) { return kept->covers(*write); }))
          continue;
        std::erase_if(*merged, [&](const auto& kept) { return write->covers(*kept); });
        merged->push_back(write);
      }
    }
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
