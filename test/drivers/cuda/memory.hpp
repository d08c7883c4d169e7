// The unified address space, and how work on a device reaches it.
#pragma once

#include "../ptx/ptx.hpp"
#include "scheduler.hpp"

namespace stand_in {

constexpr size_t granularity = 2 * MiB;
constexpr size_t hostPage = 4 * KiB;

/// Host memory that holds an allocation's contents. It starts as garbage, unless it is large.
class Storage {
 public:
  explicit Storage(size_t size);
  Storage(const Storage&) = delete;
  ~Storage();

  std::byte* bytes() const { return bytes_; }

 private:
  size_t size_;
  std::byte* bytes_;
};

/// A share of one device's memory.
class Charge {
 public:
  Charge(int device, size_t bytes) : device_(device) { resize(bytes); }
  Charge(const Charge&) = delete;
  ~Charge();

  /// Refuses the call if the device is full.
  void resize(size_t bytes);
  size_t bytes() const { return bytes_; }

 private:
  int device_;
  size_t bytes_ = 0;
};

/// What each device may do with pool memory or a mapping. An absent one may do nothing.
using Access = std::map<int, CUmemAccess_flags>;

struct Pool;

struct PageHints {
  bool readMostly = false;
  int preferred = CU_DEVICE_INVALID;
  int prefetched = CU_DEVICE_INVALID;
  /// Bit 0 is the host's, and bit n + 1 device n's.
  uint32_t accessedBy = 0;
};

struct Allocation {
  enum class Kind { Device, Global, Managed, Pinned, Registered, Pooled, Mapping };

  bool isHost() const { return kind == Kind::Pinned || kind == Kind::Registered; }
  uint64_t end() const { return start + size; }

  Kind kind;
  uint64_t start = 0;
  size_t size = 0;
  int device = 0;
  /// Null for pool memory and mappings.
  Ref<Context> context;
  /// Null for registered memory, which the application owns.
  Ref<Storage> storage;
  Ref<Charge> charge;
  Ref<Access> access;
  Ref<Pool> pool;
  uint64_t id = 0;
  bool readOnly = false;
  /// The application has freed it, though stream order may keep it usable.
  bool released = false;
  /// False outside the stretch of stream order between its allocation and its free.
  bool usable = true;
  /// Frees that streams have not reached yet. Reuse in a stream can make them several.
  unsigned pendingFrees = 0;
  std::vector<PageHints> hints;
};

struct AddressSpace {
  /// Addresses that the host cannot read, and that are never handed out again.
  uint64_t reserve(size_t size, size_t alignment);
  bool isDeviceAddress(uint64_t address) const;
  Ref<Allocation> add(Allocation allocation);
  /// Adds memory of the context's device.
  Ref<Allocation> allocate(Allocation::Kind kind, const Ref<Context>& context, size_t size,
                           size_t alignment = 256);
  /// The last allocation that shares a byte with the range, or null.
  Ref<Allocation> overlapping(uint64_t start, size_t size) const;
  Ref<Allocation> holding(uint64_t address) const { return overlapping(address, 1); }

  std::map<uint64_t, Ref<Allocation>> allocations;
  /// The sizes of the ranges from cuMemAddressReserve.
  std::map<uint64_t, size_t> reservations;
  std::map<int, size_t> usedBytes;

 private:
  std::map<uint64_t, size_t> arenas_;
  uint64_t next_ = 0;
  uint64_t limit_ = 0;
  uint64_t latestId_ = 0;
};

/// The entry of a map from starts to sizes that holds the address, or null.
const std::pair<const uint64_t, size_t>* rangeHolding(const std::map<uint64_t, size_t>& ranges,
                                                      uint64_t address);

/// Copy engines reach other contexts' ordinary allocations without peer access.
/// A peer copy reaches each end as that end's own device would.
enum class Engine { Compute, Copy, PeerCopy };

CUmemAccess_flags rights(const Context& context, const Allocation& allocation, Engine engine);

struct Array : Object {
  static constexpr const char* noun = "array";
  static constexpr CudaStandInKind kind = CUDA_STAND_IN_ARRAYS;

  ptx::Surface pixels{};
  bool allowsSurfaces = false;
  Ref<Storage> storage;
  Ref<Charge> charge;
};

struct Surface : Object {
  static constexpr const char* noun = "surface object";
  static constexpr CudaStandInKind kind = CUDA_STAND_IN_SURFACES;
  static constexpr CUresult stale = CUDA_ERROR_INVALID_VALUE;

  uint64_t array = 0;
};

/// What running work sees. Its answers hold until the next `connect`, which alone needs the lock.
class Bus final : public ptx::Machine {
 public:
  void connect(const Ref<Context>& context);

  std::optional<ptx::Region> reach(uint64_t address, Engine engine);
  std::optional<ptx::Surface> array(uint64_t handle);

  std::optional<ptx::Region> region(uint64_t address) override {
    return reach(address, Engine::Compute);
  }
  std::optional<ptx::Surface> surface(uint64_t handle) override;
  uint64_t nanoseconds() override { return deviceNanoseconds(); }
  void print(std::string_view text, bool isError) override;

 private:
  Ref<Context> context_;
  std::set<Ref<Storage>> inUse_;
};

/// The allocation that starts at the address, which must be of one of the kinds and not yet freed.
Ref<Allocation> allocationToFree(uint64_t address, std::initializer_list<Allocation::Kind> kinds);
void freePooledNow(const Ref<Allocation>& allocation);
uint64_t handleOf(const Pool& pool);
/// Applies the pools' release thresholds.
void shrinkPools();

}  // namespace stand_in
