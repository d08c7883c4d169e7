#include "core/backend.hpp"

namespace urchin {

bool Fence::done() const {
  return std::ranges::all_of(marks_, [](const MarkPtr& mark) {
    auto reached = mark->isReached();
    return reached.ok() ? *reached : isFinal(reached.status());
  });
}

Status Fence::tryWait() const {
  for (const MarkPtr& mark : marks_) UR_TRY(mark->wait());
  return {};
}

Status Fence::holdBack(Step& step) const {
  for (const MarkPtr& mark : marks_) UR_TRY(step.follow(mark));
  return {};
}

}  // namespace urchin
