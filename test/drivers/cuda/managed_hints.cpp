// Advice and prefetches, which move nothing here but can be read back.
#include <bit>

#include "memory.hpp"
#include "streams.hpp"

namespace stand_in {
namespace {

std::span<PageHints> pagesOf(uint64_t start, size_t size) {
  auto allocation = the<AddressSpace>().holding(start);
  REQUIRE(allocation && allocation->kind == Allocation::Kind::Managed, "%#lx is not managed memory",
          start);
  REQUIRE(size && size <= allocation->end() - start, "%zu bytes at %#lx are none or too many", size,
          start);
  auto page = [&](uint64_t address) { return address / hostPage - allocation->start / hostPage; };
  allocation->hints.resize(page(allocation->end() - 1) + 1);
  return std::span(allocation->hints).first(page(start + size - 1) + 1).subspan(page(start));
}

void requireConcurrentAccess() {
  REFUSE_UNLESS(the<Settings>().concurrentManaged, INVALID_DEVICE, Caller,
                "the device lacks concurrent managed access");
}

int processor(CUdevice device) {
  if (device == CU_DEVICE_CPU) return CU_DEVICE_CPU;
  requireConcurrentAccess();
  return checkedDevice(device);
}

void advise(PageHints& page, CUmem_advise advice, CUdevice device) {
  switch (advice) {
    case CU_MEM_ADVISE_SET_READ_MOSTLY: page.readMostly = true; break;
    case CU_MEM_ADVISE_UNSET_READ_MOSTLY: page.readMostly = false; break;
    case CU_MEM_ADVISE_SET_PREFERRED_LOCATION: page.preferred = processor(device); break;
    case CU_MEM_ADVISE_UNSET_PREFERRED_LOCATION: page.preferred = CU_DEVICE_INVALID; break;
    case CU_MEM_ADVISE_SET_ACCESSED_BY: page.accessedBy |= 1u << (processor(device) + 1); break;
    case CU_MEM_ADVISE_UNSET_ACCESSED_BY:
      page.accessedBy &= ~(1u << (processor(device) + 1));
      break;
    default: REQUIRE(false, "unknown advice %d", advice);
  }
}

/// What holds for every page.
PageHints commonHints(std::span<const PageHints> pages) {
  PageHints common = pages.front();
  for (const PageHints& page : pages) {
    common.readMostly &= page.readMostly;
    common.accessedBy &= page.accessedBy;
    if (page.preferred != common.preferred) common.preferred = CU_DEVICE_INVALID;
    if (page.prefetched != common.prefetched) common.prefetched = CU_DEVICE_INVALID;
  }
  return common;
}

}  // namespace
}  // namespace stand_in

using namespace stand_in;

CUresult cuMemAdvise(CUdeviceptr start, size_t size, CUmem_advise advice, CUdevice device) {
  return enter(__func__, [&] {
    current();
    for (PageHints& page : pagesOf(start, size)) advise(page, advice, device);
  });
}

CUresult cuMemPrefetchAsync(CUdeviceptr start, size_t size, CUdevice device, CUstream handle) {
  return enter(__func__, [&] {
    auto stream = streamForWork(handle);
    requireConcurrentAccess();
    for (PageHints& page : pagesOf(start, size)) page.prefetched = processor(device);
    stream->enqueue({});
  });
}

CUresult cuMemRangeGetAttribute(void* data, size_t dataSize, CUmem_range_attribute which,
                                CUdeviceptr start, size_t size) {
  return enter(__func__, [&] {
    bool isList = which == CU_MEM_RANGE_ATTRIBUTE_ACCESSED_BY;
    REQUIRE(data && dataSize && (isList ? dataSize % 4 == 0 : dataSize == 4), "a bad result size");
    std::span out(static_cast<int*>(data), dataSize / 4);
    PageHints hints = commonHints(pagesOf(start, size));
    switch (which) {
      case CU_MEM_RANGE_ATTRIBUTE_READ_MOSTLY: out[0] = hints.readMostly; break;
      case CU_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION: out[0] = hints.preferred; break;
      case CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION: out[0] = hints.prefetched; break;
      case CU_MEM_RANGE_ATTRIBUTE_ACCESSED_BY:
        for (int& device : out) {
          device = hints.accessedBy ? std::countr_zero(hints.accessedBy) - 1 : CU_DEVICE_INVALID;
          hints.accessedBy &= hints.accessedBy - 1;
        }
        break;
      default: REQUIRE(false, "the stand-in does not answer attribute %d", which);
    }
  });
}
