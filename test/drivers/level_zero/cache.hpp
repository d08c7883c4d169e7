// The cache of a GPU whose writes reach host memory only after a flush.
#pragma once

#include "memory.hpp"

namespace ze_driver {

/// Where a kernel that starts now finds an address of its argument. For small host allocations on
/// such a GPU, that is a copy which holds the kernel's writes until they are flushed. A pointer
/// that the kernel finds elsewhere, and every copy and fill, go to the memory itself.
void* throughCache(const Ref<Object>& allocation, void* address);
/// Writes back what kernels have written to a range.
void writeBack(const void* address, size_t size);
/// Makes the cache and an allocation agree, as happens by and by while a kernel runs.
void reconcile(const Ref<Object>& allocation);
void flushCache();

}  // namespace ze_driver
