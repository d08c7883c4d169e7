#include "cuda/host_memory.hpp"

#include "base/extent.hpp"
#include "base/on_exit.hpp"
#include "cuda/backend.hpp"
#include "cuda/pieces.hpp"

namespace urchin::cu {
namespace {

constexpr size_t kAreaBytes = size_t{4} << 20;

/// A host function's work: it packs rows into an area.
struct Packing {
  static void run(void* data) {
    const std::unique_ptr<Packing> packing(static_cast<Packing*>(data));
    auto [to, from, region] = *packing;
    for (size_t y = 0; y < region.height; ++y, to += region.width)
      std::memcpy(to, pointerTo(from.address + y * from.rowPitch), region.width);
  }

  char* to;
  End from;
  ur_rect_region_t region;
};

}  // namespace

bool isPageable(uintptr_t address) {
  unsigned type = 0;
  CUpointer_attribute name = CU_POINTER_ATTRIBUTE_MEMORY_TYPE;
  void* place = &type;
  // Device memory must never be taken for the host's, so a failure counts as no.
  return CU_RESULT(cuPointerGetAttributes, 1, &name, &place, address) == CUDA_SUCCESS && type == 0;
}

PinnedRanges& PinnedRanges::instance() { return forever<PinnedRanges>(); }

Status PinnedRanges::pin(void* memory, size_t size) {
  decltype(ends_) one{{addressOf(memory), addressOf(memory) + size}};
  UR_TRY(CU_CALL(cuMemHostRegister, memory, size, CU_MEMHOSTREGISTER_PORTABLE));
  const std::lock_guard lock(mutex_);
  ends_.merge(one);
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

size_t PinnedRanges::distanceToEdge(uintptr_t address) {
  const std::lock_guard lock(mutex_);
  const auto next = ends_.upper_bound(address);
  if (next != ends_.begin() && std::prev(next)->second > address)
    return std::prev(next)->second - address;
  return next == ends_.end() ? SIZE_MAX : next->first - address;
}

Status PinnedRanges::split(const End& to, const End& from, const ur_rect_region_t& region,
                           const EmitPiece& emit) {
  size_t edge = SIZE_MAX;
  for (const End* end : {&to, &from}) {
    if (end->image) continue;
    const size_t distance = distanceToEdge(end->address);
    if (distance < endOfRegion({}, region, end->rowPitch, end->slicePitch))
      edge = std::min(edge, distance);
  }
  if (edge == SIZE_MAX) return emit(to, from, region);
  // Halving finds the row with the edge in few pieces.
  ur_rect_offset_t cut{};
  ur_rect_region_t first = region;
  if (region.depth > 1) {
    first.depth = cut.z = region.depth / 2;
  } else if (region.height > 1) {
    first.height = cut.y = region.height / 2;
  } else {
    const size_t pixel = std::max(to.pixelSize, from.pixelSize);
    first.width = cut.x = std::max(pixel, edge - edge % pixel);
    if (cut.x == region.width) return emit(to, from, region);
  }
  const ur_rect_region_t rest{region.width - cut.x, region.height - cut.y, region.depth - cut.z};
  UR_TRY(split(to.piece({}, first), from.piece({}, first), first, emit));
  return split(to.piece(cut, rest), from.piece(cut, rest), rest, emit);
}

Result<Stager::Areas> Stager::take(CUstream stream) {
  Areas one;
  const std::lock_guard lock(mutex_);
  auto found = std::ranges::find(areas_, stream, &Area::user);
  for (auto area = areas_.begin(); found == areas_.end() && area != areas_.end(); ++area) {
    const CUresult result = area->lastUse ? CU_RESULT(cuEventQuery, area->lastUse) : CUDA_SUCCESS;
    if (result == CUDA_ERROR_NOT_READY) continue;
    UR_TRY(check(result, "cuEventQuery"));
    found = area;
  }
  if (found == areas_.end()) found = areas_.emplace(areas_.end());
  one.splice(one.end(), areas_, found);
  return one;
}

Status Stager::upload(CUstream stream, const End& to, const End& from,
                      const ur_rect_region_t& region) {
  const BesideCaptures besideCaptures;
  UR_TRY_ASSIGN(Areas one, take(stream));
  Area& area = one.front();
  const OnExit putBack([&] {
    const std::lock_guard lock(mutex_);
    areas_.splice(areas_.end(), one);
  });
  if (!area.lastUse) UR_TRY(CU_CALL(cuEventCreate, &area.lastUse, CU_EVENT_DISABLE_TIMING));
  if (!area.memory)
    UR_TRY(CU_CALL(cuMemHostAlloc, &area.memory, kAreaBytes, CU_MEMHOSTALLOC_PORTABLE));
  // A new stream can have the handle of one that has gone.
  if (area.user == stream) UR_TRY(CU_CALL(cuStreamWaitEvent, stream, area.lastUse, 0));
  area.user = stream;
  const OnExit noteUse([&] {
    // With no event, only a wait can tell that the area is free.
    if (CU_RESULT(cuEventRecord, area.lastUse, stream) != CUDA_SUCCESS)
      CU_RESULT(cuStreamSynchronize, stream);
  });

  const size_t width = std::min(region.width, kAreaBytes), height = kAreaBytes / width;
  const auto send = [&](const ur_rect_offset_t& at) {
    const ur_rect_region_t piece{std::min(width, region.width - at.x),
                                 std::min(height, region.height - at.y), 1};
    auto packing = std::make_unique<Packing>(
        Packing{static_cast<char*>(area.memory), from.piece(at, piece), piece});
    UR_TRY(CU_CALL(cuLaunchHostFunc, stream, Packing::run, packing.get()));
    [[maybe_unused]] const Packing* nowTheDrivers = packing.release();
    const End packed{addressOf(area.memory), piece.width, piece.width * piece.height};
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
