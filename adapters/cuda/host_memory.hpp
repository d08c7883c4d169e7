// The application's ordinary host memory, as the driver's copies see it.
#pragma once

#include <atomic>
#include <list>
#include <map>
#include <mutex>

#include "core/streams/region.hpp"
#include "cuda/driver.hpp"

namespace urchin::cu {

/// Whether the driver knows nothing of the memory at an address.
bool isPageable(uintptr_t address);

/// What `urUSMImportExp` has pinned. That is only a hint, but the driver then takes the memory for
/// an allocation of its own, and refuses a copy that leaves it.
class PinnedRanges {
 public:
  static bool isAnyPinned() { return count.load(std::memory_order_relaxed) != 0; }
  static PinnedRanges& instance();

  Status pin(void* memory, size_t size);
  Status unpin(void* memory);
  bool startsAt(uintptr_t address);

  /// Cuts a copy so that each end of a piece is all pinned or all ordinary.
  Status split(const End& to, const End& from, const ur_rect_region_t& region,
               const EmitPiece& emit);

 private:
  /// How far it is from an address to the next start or end of a range.
  size_t distanceToBoundary(uintptr_t address);

  static inline std::atomic<size_t> count = 0;

  std::mutex mutex_;
  /// The end of each range, by its start.
  std::map<uintptr_t, uintptr_t> ends_;
};

/// Copies ordinary host memory in a stream's order, through a pinned area that host functions fill.
class StagingBuffers {
 public:
  Status upload(CUstream stream, const End& to, const End& from, const ur_rect_region_t& region);

 private:
  struct Buffer {
    void* memory = nullptr;
    CUstream lastStream = nullptr;
    CUevent lastUse = nullptr;
  };
  using BufferList = std::list<Buffer>;

  /// Gives a list of one. A busy area goes only to its own stream, so that none waits for another.
  Result<BufferList> take(CUstream stream);

  std::mutex mutex_;
  /// They stay, since freeing one would wait for the whole GPU.
  BufferList buffers_;
};

}  // namespace urchin::cu
