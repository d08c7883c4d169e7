#include "core/streams/write_claims.hpp"

#include "core/backend.hpp"

namespace urchin {

std::vector<Mem*> WriteClaims::list() const {
  std::vector<Mem*> all(count_);
  for (size_t i = 0; i < count_; ++i) all[i] = at(i);
  return all;
}

void WriteClaims::reserve() {
  if (count_ < kFew) return;
  if (!more_) more_ = std::make_unique<std::vector<Mem*>>();
  more_->resize(count_ - kFew + 1);
}

void WriteClaims::add(Mem& whole) noexcept {
  (count_ < kFew ? few_[count_] : (*more_)[count_ - kFew]) = &whole;
  ++count_;
}

void WriteClaims::releaseAll() noexcept {
  while (count_ != 0) at(--count_)->releaseClaim();
}

}  // namespace urchin
