#include "core/usm/records/recent_allocations.hpp"

namespace urchin::usm {

std::span<AddressBook::Draft> RecentAllocations::takeAll() noexcept {
  const auto taken = std::span(drafts_).first(std::exchange(count_, 0));
  for (const AddressBook::Draft& draft : taken) {
    Slab& slab = draft.slab();
    slab.start = reinterpret_cast<uintptr_t>(slab.native);
    slab.nativeSize = slab.size;
    slab.carved = 0;
  }
  return taken;
}

void RecentAllocations::keepSpare(AddressBook::Draft draft) {
  draft.slab().device = nullptr;
  drafts_[0] = std::move(draft);
}

}  // namespace urchin::usm
