#include "cuda/host_memory.hpp"

#include "base/extent.hpp"
#include "base/on_exit.hpp"
#include "cuda/backend.hpp"
#include "cuda/copy_and_fill.hpp"

namespace urchin::cu {
namespace {

constexpr size_t kStagingBytes = size_t{4} << 20;

/// A host function that packs the rows of a region into a staging buffer.
struct PackRowsTask {
  static void run(void* data) {
    const std::unique_ptr<PackRowsTask> task(static_cast<PackRowsTask*>(data));
    auto [to, from, region] = *task;
    for (size_t y = 0; y < region.height; ++y, to += region.width)
      std::memcpy(to, pointerTo(from.address + y * from.rowPitch), region.width);
  }

  char* to;
  CopyEndpoint from;
  ur_rect_region_t region;
};

}  // namespace

bool isPageable(uintptr_t address) {
  unsigned type = 0;
  CUpointer_attribute name = CU_POINTER_ATTRIBUTE_MEMORY_TYPE;
  void* place = &type;
  // If the query fails, answer no: the host must never read device memory.
  return CU_RESULT(cuPointerGetAttributes, 1, &name, &place, address) == CUDA_SUCCESS && type == 0;
}

PinnedRanges& PinnedRanges::instance() { return forever<PinnedRanges>(); }

Status PinnedRanges::pin(void* memory, size_t size) {
  decltype(ends_) range{{addressOf(memory), addressOf(memory) + size}};
  UR_TRY(CU_CALL(cuMemHostRegister, memory, size, CU_MEMHOSTREGISTER_PORTABLE));
  const std::lock_guard lock(mutex_);
  ends_.merge(range);
  count = ends_.size();
  return {};
}

Status PinnedRanges::unpin(void* memory) {
  {
    const std::lock_guard lock(mutex_);
    if (ends_.erase(addressOf(memory)) == 0) return {};
    count = ends_.size();
  }
  return CU_CALL_UNLESS_SHUT_DOWN(cuMemHostUnregister, memory)
      .because("{} was to be unpinned", memory);
}

bool PinnedRanges::startsAt(uintptr_t address) {
  const std::lock_guard lock(mutex_);
  return ends_.contains(address);
}

size_t PinnedRanges::distanceToBoundary(uintptr_t address) {
  const std::lock_guard lock(mutex_);
  const auto next = ends_.upper_bound(address);
  if (next != ends_.begin() && std::prev(next)->second > address)
    return std::prev(next)->second - address;
  return next == ends_.end() ? SIZE_MAX : next->first - address;
}

Status PinnedRanges::split(const CopyEndpoint& to, const CopyEndpoint& from,
                           const ur_rect_region_t& region, const EmitPiece& emit) {
  size_t boundary = SIZE_MAX;
  for (const CopyEndpoint* end : {&to, &from}) {
    if (end->image) continue;
    const size_t distance = distanceToBoundary(end->address);
    if (distance < endOfRegion({}, region, end->rowPitch, end->slicePitch))
      boundary = std::min(boundary, distance);
  }
  if (boundary == SIZE_MAX) return emit(to, from, region);
  // Halve the region until one row holds the boundary, which keeps the number of pieces small.
  ur_rect_offset_t cut{};
  ur_rect_region_t first = region;
  if (region.depth > 1) {
    first.depth = cut.z = region.depth / 2;
  } else if (region.height > 1) {
    first.height = cut.y = region.height / 2;
  } else {
    const size_t pixel = std::max(to.pixelSize, from.pixelSize);
    first.width = cut.x = std::max(pixel, boundary - boundary % pixel);
    if (cut.x == region.width) return emit(to, from, region);
  }
  const ur_rect_region_t rest{region.width - cut.x, region.height - cut.y, region.depth - cut.z};
  UR_TRY(split(to.piece({}, first), from.piece({}, first), first, emit));
  return split(to.piece(cut, rest), from.piece(cut, rest), rest, emit);
}

Result<StagingBuffers::BufferList> StagingBuffers::take(CUstream stream) {
  BufferList taken;
  const std::lock_guard lock(mutex_);
  auto found = std::ranges::find(buffers_, stream, &Buffer::lastStream);
  for (auto buffer = buffers_.begin(); found == buffers_.end() && buffer != buffers_.end();
       ++buffer) {
    const CUresult result =
        buffer->lastUse ? CU_RESULT(cuEventQuery, buffer->lastUse) : CUDA_SUCCESS;
    if (result == CUDA_ERROR_NOT_READY) continue;
    UR_TRY(check(result, "cuEventQuery"));
    found = buffer;
  }
  if (found == buffers_.end()) found = buffers_.emplace(buffers_.end());
  taken.splice(taken.end(), buffers_, found);
  return taken;
}

Status StagingBuffers::upload(CUstream stream, const CopyEndpoint& to, const CopyEndpoint& from,
                              const ur_rect_region_t& region) {
  const RelaxedCaptureMode relaxedCaptureMode;
  UR_TRY_ASSIGN(BufferList taken, take(stream));
  Buffer& buffer = taken.front();
  const OnExit putBack([&] {
    const std::lock_guard lock(mutex_);
    buffers_.splice(buffers_.end(), taken);
  });
  if (!buffer.lastUse) UR_TRY(CU_CALL(cuEventCreate, &buffer.lastUse, CU_EVENT_DISABLE_TIMING));
  if (!buffer.memory)
    UR_TRY(CU_CALL(cuMemHostAlloc, &buffer.memory, kStagingBytes, CU_MEMHOSTALLOC_PORTABLE));
  // The stream may be a new one that got the handle of a destroyed stream, so wait for the buffer's
  // last use.
  if (buffer.lastStream == stream) UR_TRY(CU_CALL(cuStreamWaitEvent, stream, buffer.lastUse, 0));
  buffer.lastStream = stream;
  const OnExit noteUse([&] {
    // If the event cannot be recorded, only a wait ensures that the buffer is free for its next
    // user.
    if (CU_RESULT(cuEventRecord, buffer.lastUse, stream) != CUDA_SUCCESS)
      CU_RESULT(cuStreamSynchronize, stream);
  });

  const size_t width = std::min(region.width, kStagingBytes), height = kStagingBytes / width;
  const auto send = [&](const ur_rect_offset_t& at) {
    const ur_rect_region_t piece{std::min(width, region.width - at.x),
                                 std::min(height, region.height - at.y), 1};
    auto task = std::make_unique<PackRowsTask>(
        PackRowsTask{static_cast<char*>(buffer.memory), from.piece(at, piece), piece});
    UR_TRY(CU_CALL(cuLaunchHostFunc, stream, PackRowsTask::run, task.get()));
    [[maybe_unused]] const PackRowsTask* ownedByDriver = task.release();
    const CopyEndpoint packed{addressOf(buffer.memory), piece.width, piece.width * piece.height};
    const CUDA_MEMCPY3D copy = describeCopy(to.piece(at, piece), packed, piece);
    return CU_CALL(cuMemcpy3DAsync, &copy, stream);
  };
  for (size_t z = 0; z < region.depth; ++z) {
    for (size_t y = 0; y < region.height; y += height) {
      for (size_t x = 0; x < region.width; x += width) UR_TRY(send({x, y, z}));
    }
  }
  return {};
}

}  // namespace urchin::cu
