// Copies that involve the application's own host memory: the ranges that it has pinned, and the
// staging of pageable memory.
#pragma once

#include <atomic>
#include <list>
#include <map>
#include <mutex>

#include "core/streams/region.hpp"
#include "cuda/driver.hpp"

namespace urchin::cu {

/// Whether the address is in pageable host memory, which the driver has neither allocated nor
/// pinned.
bool isPageable(uintptr_t address);

/// The host ranges that `urUSMImportExp` has pinned. To UR that is only a hint, but the driver then
/// treats the range as an allocation, and refuses a copy that crosses its boundary.
class PinnedRanges {
 public:
  static bool isAnyPinned() { return count.load(std::memory_order_relaxed) != 0; }
  static PinnedRanges& instance();

  Status pin(void* memory, size_t size);
  Status unpin(void* memory);
  bool startsAt(uintptr_t address);

  /// Splits a copy so that the source and the destination of each piece are wholly pinned or wholly
  /// pageable.
  Status split(const CopyEndpoint& to, const CopyEndpoint& from, const ur_rect_region_t& region,
               const EmitPiece& emit);

 private:
  /// The number of bytes from an address to the next start or end of a range, or SIZE_MAX.
  size_t distanceToBoundary(uintptr_t address);

  static inline std::atomic<size_t> count = 0;

  std::mutex mutex_;
  /// Maps the start of each range to its end.
  std::map<uintptr_t, uintptr_t> ends_;
};

/// Copies from pageable host memory in stream order, which the driver does not do. A host function
/// packs the data into a pinned buffer, and the driver copies from there.
class StagingBuffers {
 public:
  Status upload(CUstream stream, const CopyEndpoint& to, const CopyEndpoint& from,
                const ur_rect_region_t& region);

 private:
  struct Buffer {
    void* memory = nullptr;
    CUstream lastStream = nullptr;
    CUevent lastUse = nullptr;
  };
  using BufferList = std::list<Buffer>;

  /// Removes a buffer from `buffers_`, or makes a new one, and returns it as a list of one element.
  /// A busy buffer goes only to the stream that is using it, so that no stream waits for another.
  Result<BufferList> take(CUstream stream);

  std::mutex mutex_;
  /// Buffers are never freed, since the driver's free would wait for the whole GPU.
  BufferList buffers_;
};

}  // namespace urchin::cu
