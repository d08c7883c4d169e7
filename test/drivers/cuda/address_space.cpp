#include <sys/mman.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "memory.hpp"

namespace stand_in {
namespace {

/// Storage up to this size comes from the heap, where sanitizers watch it.
constexpr size_t largestOnHeap = 4 * MiB;
constexpr size_t hostMemory = 64 * GiB;

void* mapPages(size_t size, int protection) {
  void* pages = mmap(nullptr, size, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  REFUSE_UNLESS(pages != MAP_FAILED, OUT_OF_MEMORY, Nobody, "cannot map %zu bytes", size);
  return pages;
}

}  // namespace

Storage::Storage(size_t size) : size_(size) {
  REFUSE_UNLESS(size <= hostMemory, OUT_OF_MEMORY, Nobody, "%zu bytes exceed the host's", size);
  void* memory = nullptr;
  if (size > largestOnHeap) {
    memory = mapPages(size, PROT_READ | PROT_WRITE);
  } else {
    if (posix_memalign(&memory, size < hostPage ? 256 : hostPage, size)) throw std::bad_alloc();
    std::memset(memory, 0xcd, size);
  }
  bytes_ = static_cast<std::byte*>(memory);
}

Storage::~Storage() {
  if (size_ > largestOnHeap)
    munmap(bytes_, size_);
  else
    std::free(bytes_);
}

Charge::~Charge() { the<AddressSpace>().usedBytes.find(device_)->second -= bytes_; }

void Charge::resize(size_t bytes) {
  size_t& used = the<AddressSpace>().usedBytes[device_];
  size_t available = deviceMemory - (used - bytes_);
  REFUSE_UNLESS(bytes <= available, OUT_OF_MEMORY, Nobody,
                "%zu bytes exceed the %zu left on device %d", bytes, available, device_);
  used += bytes - bytes_;
  bytes_ = bytes;
}

const std::pair<const uint64_t, size_t>* rangeHolding(const std::map<uint64_t, size_t>& ranges,
                                                      uint64_t address) {
  auto next = ranges.upper_bound(address);
  if (next == ranges.begin()) return nullptr;
  auto& range = *std::prev(next);
  return address - range.first < range.second ? &range : nullptr;
}

uint64_t AddressSpace::reserve(size_t size, size_t alignment) {
  REFUSE_UNLESS(std::max(size, alignment) <= 16 * KiB * GiB, OUT_OF_MEMORY, Nobody,
                "%zu bytes exceed the address space", size);
  // The gap makes an overrun fault instead of landing in a neighbour.
  size_t needed = size + alignment + 256;
  if (limit_ - next_ < needed) {
    size_t arena = std::max(needed, 256 * MiB);
    next_ = reinterpret_cast<uint64_t>(mapPages(arena, PROT_NONE));
    limit_ = next_ + arena;
    arenas_[next_] = arena;
  }
  uint64_t start = roundUp(next_, alignment);
  next_ = start + size + 256;
  return start;
}

bool AddressSpace::isDeviceAddress(uint64_t address) const {
  return rangeHolding(arenas_, address);
}

Ref<Allocation> AddressSpace::add(Allocation allocation) {
  allocation.id = ++latestId_;
  if (allocation.context) allocation.device = allocation.context->device;
  auto added = std::make_shared<Allocation>(std::move(allocation));
  return allocations[added->start] = added;
}

Ref<Allocation> AddressSpace::allocate(Allocation::Kind kind, const Ref<Context>& context,
                                       size_t size, size_t alignment) {
  auto charge = std::make_shared<Charge>(context->device, size);
  return add({.kind = kind,
              .start = reserve(size, alignment),
              .size = size,
              .context = context,
              .storage = std::make_shared<Storage>(size),
              .charge = charge});
}

Ref<Allocation> AddressSpace::overlapping(uint64_t start, size_t size) const {
  auto next = allocations.lower_bound(start + size);
  if (next == allocations.begin()) return nullptr;
  const Ref<Allocation>& allocation = std::prev(next)->second;
  return start < allocation->end() ? allocation : nullptr;
}

CUmemAccess_flags rights(const Context& context, const Allocation& allocation, Engine engine) {
  if (engine == Engine::PeerCopy) return CU_MEM_ACCESS_FLAGS_PROT_READWRITE;
  if (allocation.access) {
    auto granted = allocation.access->find(context.device);
    return granted == allocation.access->end() ? CU_MEM_ACCESS_FLAGS_PROT_NONE : granted->second;
  }
  if (allocation.readOnly) return CU_MEM_ACCESS_FLAGS_PROT_READ;
  bool reachable = engine == Engine::Copy || allocation.isHost() ||
                   allocation.kind == Allocation::Kind::Managed ||
                   allocation.context.get() == &context ||
                   context.peers.contains(allocation.context->handle);
  return reachable ? CU_MEM_ACCESS_FLAGS_PROT_READWRITE : CU_MEM_ACCESS_FLAGS_PROT_NONE;
}

void Bus::connect(const Ref<Context>& context) {
  context_ = context;
  inUse_.clear();
}

std::optional<ptx::Region> Bus::reach(uint64_t address, Engine engine) {
  Locked locked;
  auto allocation = the<AddressSpace>().holding(address);
  if (!allocation || !allocation->usable) return {};
  CUmemAccess_flags granted = rights(*context_, *allocation, engine);
  if (granted == CU_MEM_ACCESS_FLAGS_PROT_NONE) return {};
  inUse_.insert(allocation->storage);
  std::byte* bytes = allocation->storage ? allocation->storage->bytes()
                                         : reinterpret_cast<std::byte*>(allocation->start);
  return ptx::Region{allocation->start, allocation->size, bytes,
                     granted == CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
}

std::optional<ptx::Surface> Bus::array(uint64_t handle) {
  Locked locked;
  auto found = std::dynamic_pointer_cast<Array>(lookUp(handle));
  if (!found) return {};
  inUse_.insert(found->storage);
  return found->pixels;
}

std::optional<ptx::Surface> Bus::surface(uint64_t handle) {
  uint64_t arrayHandle = 0;
  {
    Locked locked;
    auto found = std::dynamic_pointer_cast<Surface>(lookUp(handle));
    if (found && found->context == context_) arrayHandle = found->array;
  }
  return array(arrayHandle);
}

void Bus::print(std::string_view text, bool isError) {
  std::FILE* file = isError ? stderr : stdout;
  std::fwrite(text.data(), 1, text.size(), file);
  std::fflush(file);
}

}  // namespace stand_in
