#include "core/usm/records/plan.hpp"

namespace urchin::usm {

Slab planSlab(const UsmKind& kind, const Plan& plan, const AllocationCost& cost) {
  constexpr size_t kFewestSharingBlocks = 16, kSmallestSharedSlab = 8 * kPageSize;
  // A map's node has four words besides its entry.
  constexpr size_t kNodeOverhead = 4 * sizeof(void*);
  Slab slab{.kind = kind, .size = plan.size, .pool = plan.pool, .bin = plan.bin};
  const size_t stride = roundUp(plan.size, plan.alignment);
  if (plan.bin && plan.pool->limits().smallestSlab != 0) {
    slab.size = std::max(plan.size, plan.pool->limits().smallestSlab);
  } else if (plan.bin && cost.canBeShared && !plan.pool->isBounded() &&
             stride <= std::max(cost.overhead, cost.granule / 2)) {
    // In a slab of its own, the block would cost at least twice its size.
    const size_t size =
        roundUp(std::max(kFewestSharingBlocks * stride, kSmallestSharedSlab), cost.granule);
    if (size <= plan.pool->limits().largestKept) {
      slab.size = size;
      // The first block does not start at the driver's pointer. If it did, an application that
      // freed that block through the driver would free all the others too.
      slab.carved = slab.spacing = plan.alignment;
    }
  }
  slab.isShared = slab.size != plan.size;
  const size_t blocks = std::max<size_t>(1, slab.size / (stride + slab.spacing));
  slab.cost =
      cost.of(slab.size) + sizeof(Slab) + kNodeOverhead + blocks * (sizeof(Block) + kNodeOverhead);
  return slab;
}

}  // namespace urchin::usm
