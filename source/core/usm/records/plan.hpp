// The sizes of the block and of the slab with which a request is met.
#pragma once

#include <algorithm>

#include "core/usm/records/block_pool.hpp"

namespace urchin::usm {

inline constexpr size_t kPageSize = 4096;

/// The block that a request needs.
struct Plan {
  /// Null if no pool serves the request.
  BlockPool* pool;
  size_t size;
  size_t alignment;
  /// Where such blocks wait for reuse, or null if they are not kept.
  Bin* bin;
};

/// `pool` may be null. This can throw, since it makes the bin.
[[gnu::always_inline]] inline Plan planBlock(const UsmRequest& request, BlockPool* pool) {
  const size_t alignment = std::max(request.alignment, BlockPool::kAlignment);
  // If such a block were kept, its padding would be idle memory that no limit counts.
  const bool needsMuchPadding = alignment > std::max(kPageSize, request.size / 8);
  if (!pool || request.size > pool->limits().largestKept || needsMuchPadding ||
      pool->isInApplicationMemory())
    return {pool, request.size, alignment, nullptr};
  const size_t rounded = BlockPool::sizeClass(request.size);
  // Rounding up must not be what takes a pool past its maximum.
  return {pool, pool->isBounded() ? request.size : rounded, alignment,
          &pool->binFor({rounded, alignment, request.kind})};
}

/// The record of a new slab for a planned block, with no memory and no hold on its device yet. The
/// slab is shared if the pool has a smallest slab size, or if a small block would be costly alone.
Slab planSlab(const UsmKind& kind, const Plan& plan, const AllocationCost& cost);

}  // namespace urchin::usm
