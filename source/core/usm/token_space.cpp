#include "core/usm/token_space.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "base/on_exit.hpp"
#include "base/os/forks.hpp"
#include "core/object/object.hpp"

namespace urchin {
namespace {

// The last word of a range is not used as a token, since `isToken` reads two words.
constexpr size_t kRangeBytes = size_t{256} << 10, kTokensInRange = kRangeBytes / sizeof(void*) - 1;
// This stays well below the 65,530 mappings that Linux allows a process by default.
constexpr size_t kMostRanges = 4096;

/// The ranges of all token spaces in the process.
struct Ranges {
  void** add(void* owner) {
    const std::lock_guard lock(mutex);
    if (pages == MAP_FAILED) {
      pages = mmap(nullptr, kRangeBytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
      if (pages == MAP_FAILED) return nullptr;
      std::fill_n(static_cast<void**>(pages), kTokensInRange + 1, &dispatchTable);
    }
    // With an old size of zero, this maps the same pages once more.
    void* range = mremap(pages, 0, kRangeBytes, MREMAP_MAYMOVE);
    if (range == MAP_FAILED) return nullptr;
    OnExit unmap([&] { munmap(range, kRangeBytes); });
    owners.emplace(range, owner);
    unmap.cancel();
    return static_cast<void**>(range);
  }

  std::mutex mutex;
  void* pages = MAP_FAILED;
  std::map<const void*, void*> owners;
};

}  // namespace

TokenSpace::~TokenSpace() {
  for (void* range : ranges_) {
    auto& all = foreverAcrossForks<Ranges>();
    const std::lock_guard lock(all.mutex);
    all.owners.erase(range);
    munmap(range, kRangeBytes);
  }
}

void* TokenSpace::take() {
  const size_t index = taken_ / kTokensInRange % kMostRanges, place = taken_ % kTokensInRange;
  if (index == ranges_.size()) {
    ranges_.reserve(index + 1);
    void** range = foreverAcrossForks<Ranges>().add(owner_);
    if (!range) return nullptr;
    ranges_.push_back(range);
  }
  // A shared page counts as resident once for each range through which it was read. So drop the
  // previous range's pages, which are mapped again if an old token is read.
  if (place == 0 && index != 0)
    madvise(static_cast<void*>(ranges_[index - 1]), kRangeBytes, MADV_DONTNEED);
  ++taken_;
  return static_cast<void*>(ranges_[index] + place);
}

void* TokenSpace::ownerOf(const void* token) {
  auto& all = foreverAcrossForks<Ranges>();
  const std::lock_guard lock(all.mutex);
  return std::prev(all.owners.upper_bound(token))->second;
}

}  // namespace urchin
