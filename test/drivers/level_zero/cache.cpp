#include "cache.hpp"

#include <sys/mman.h>

namespace ze_driver {
namespace {

/// Each command compares all of an allocation, so a larger one is not cached.
constexpr size_t kLargestCached = 4 << 20;

/// The cache's copy of one allocation. A byte is dirty if it differs from what was last read.
class Copy {
 public:
  explicit Copy(const Ref<Region>& region)
      : region_(region),
        memory_(region->base),
        pages_(region->size, kPageSize, PROT_READ | PROT_WRITE),
        clean_(region->size, '\0') {}

  bool isOrphaned() const { return region_.expired(); }
  char* at(const void* address) const {
    return pages_.aligned() + (static_cast<const char*>(address) - memory_);
  }

  void readHostsWrites() { carry(memory_, pages_.aligned(), 0, clean_.size()); }
  void writeBack() { carry(pages_.aligned(), memory_, 0, clean_.size()); }
  void writeBack(const char* start, size_t size) {
    const char* first = std::max<const char*>(start, memory_);
    const char* end = std::min<const char*>(start + size, memory_ + clean_.size());
    if (first < end) carry(pages_.aligned(), memory_, first - memory_, end - memory_);
  }

 private:
  /// Gives `to` the bytes that have changed in `from`, and no others.
  void carry(const char* from, char* to, size_t start, size_t end) {
    constexpr size_t kStride = 1024;
    for (; start < end; start += kStride) {
      const size_t size = std::min(kStride, end - start);
      if (std::memcmp(from + start, &clean_[start], size) == 0) continue;
      for (size_t i = start; i < start + size; ++i) {
        if (const char byte = from[i]; byte != clean_[i]) to[i] = clean_[i] = byte;
      }
    }
  }

  std::weak_ptr<Region> region_;
  char* memory_;
  Pages pages_;
  std::string clean_;
};

using Copies = std::map<const char*, Copy>;

Copies& copies() {
  auto& all = forever<Copies>();
  std::erase_if(all, [](const auto& entry) { return entry.second.isOrphaned(); });
  return all;
}

Copy* copyOf(const Ref<Object>& allocation) {
  if (!settings().needsFlush() || !allocation || allocation->kind != ZE_TEST_DRIVER_ALLOCATIONS)
    return nullptr;
  const auto region = std::static_pointer_cast<Region>(allocation);
  if (region->type != ZE_MEMORY_TYPE_HOST || region->size > kLargestCached) return nullptr;
  return &copies().try_emplace(region->base, region).first->second;
}

}  // namespace

void* throughCache(const Ref<Object>& allocation, void* address) {
  Copy* copy = copyOf(allocation);
  if (!copy) return address;
  copy->readHostsWrites();
  return copy->at(address);
}

void writeBack(const void* address, size_t size) {
  for (auto& [base, copy] : copies()) copy.writeBack(static_cast<const char*>(address), size);
}

void reconcile(const Ref<Object>& allocation) {
  if (Copy* copy = copyOf(allocation)) {
    copy->readHostsWrites();
    copy->writeBack();
  }
}

void flushCache() {
  for (auto& [base, copy] : copies()) copy.writeBack();
}

}  // namespace ze_driver
