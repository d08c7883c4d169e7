// The part of Linux's interface to `xe` that the stand-in serves. Debian 12's headers predate it.
// A request's structure ends here at the last field that is used; an answer's has its whole size.
#pragma once

#include <cstddef>
#include <cstdint>

namespace fake_xe::uapi {

/// The type of every graphics driver's ioctl.
inline constexpr unsigned kDrm = 'd';

/// The number of an ioctl. Those from kDeviceQuery on are particular to `xe`.
enum Request {
  kVersion = 0x00,
  kCloseObject = 0x09,
  kExportObject = 0x2d,
  kImportObject = 0x2e,
  kDeviceQuery = 0x40,
  kCreateObject = 0x41,
  kMapOffset = 0x42,
  kCreateSpace = 0x43,
  kDestroySpace = 0x44,
  kBind = 0x45,
  kCreateQueue = 0x46,
  kDestroyQueue = 0x47,
  kQueueProperty = 0x48,
  kSubmit = 0x49,
  kWaitForFence = 0x4a,
  kAdvise = 0x4c,
};

struct Version {
  int numbers[3];
  size_t nameLength;
  char* name;
};

struct CloseObject {
  uint32_t handle;
};

struct SharedObject {
  uint32_t handle, flags;
  int file;
};

struct CreateObject {
  /// The bit of `placement` for the host's memory, which is region 0.
  static constexpr uint32_t kInHostMemory = 1;
  uint64_t extensions, size;
  uint32_t placement, flags, space, handle;
};

struct MapOffset {
  uint64_t extensions;
  uint32_t handle, flags;
  uint64_t offset;
};

struct CreateSpace {
  static constexpr uint32_t kFaultMode = 1 << 2;
  uint64_t extensions;
  uint32_t flags, space;
};

struct Sync {
  uint64_t extensions;
  uint32_t type, flags;
  uint64_t address, value, reserved[2];
};

struct BindOperation {
  enum Kind : uint32_t { kMap, kUnmap, kMapHostPointer };
  uint64_t extensions;
  uint32_t object, cachePolicy;
  union {
    uint64_t objectOffset;
    std::byte* hostPointer;
  };
  uint64_t size, address;
  Kind kind;
  uint32_t flags;
  uint64_t unused[4];
};
static_assert(sizeof(BindOperation) == 80);

struct Bind {
  uint64_t extensions;
  uint32_t space, queue, padding, operationCount;
  union {
    BindOperation onlyOperation;
    const BindOperation* operations;
  };
  uint32_t morePadding, syncCount;
  const Sync* syncs;
};

struct EngineId {
  enum Class : uint16_t { kRender = 0, kCopy = 1, kCompute = 4 };
  Class engineClass;
  uint16_t instance, tile, padding;
};

struct CreateQueue {
  uint64_t extensions;
  uint16_t width, placements;
  uint32_t space, flags, queue;
  const EngineId* engines;
};

struct DestroyQueue {
  uint32_t queue;
};

struct QueueProperty {
  uint64_t extensions;
  uint32_t queue, property;
  uint64_t value;
};

struct Submit {
  uint64_t extensions;
  uint32_t queue, syncCount;
  const Sync* syncs;
  uint64_t address;
};

struct WaitForFence {
  enum Comparison : uint16_t { kEqual, kUnequal, kAbove, kAtLeast, kBelow, kAtMost };
  uint64_t extensions;
  const uint64_t* fence;
  Comparison comparison;
  uint16_t flags;
  uint64_t value, mask;
  /// Negative for no limit.
  int64_t nanoseconds;
};

struct DeviceQuery {
  enum Topic : uint32_t { kEngines, kRegions, kConfig, kTiles, kHardware, kTopology, kClock };
  uint64_t extensions;
  Topic topic;
  uint32_t size;
  void* answer;
};

// The answers to a DeviceQuery.

struct Config {
  uint64_t count = 5;
  uint64_t revisionAndId, hasDeviceMemory, alignment, addressBits, highestPriority;
};

struct EngineEntry {
  EngineId id;
  uint64_t reserved[3];
};

struct Region {
  enum Class : uint16_t { kHost, kDevice };
  Class memoryClass;
  uint16_t instance;
  uint32_t pageSize;
  uint64_t size, used, hostVisibleSize, hostVisibleUsed, reserved[6];
};

struct Tile {
  uint16_t type, tile, id, padding[3];
  uint32_t clockHertz;
  uint64_t nearRegions, farRegions;
  uint16_t architecture, release, revision, morePadding;
  uint64_t reserved[7];
};

struct HardwareFact {
  enum Key : uint32_t {
    kSlices = 1,
    kSubslices = 2,
    kUnitsPerSubslice = 3,
    kMemoryChannels = 10,
    kMemoryType = 11,
    kThreadsPerUnit = 15,
    kRenderEngines = 23,
    kComputeEngines = 24,
    kL3Banks = 62,
    kL3BankKibibytes = 64,
    kLocalKibibytes = 65,
  };
  enum MemoryType : uint32_t { kHbm2e = 3, kGddr6 = 4 };
  Key key;
  uint32_t words, value;
};

struct Topology {
  enum Part : uint16_t { kComputeSubslices = 2, kL3Banks = 3, kUnitsPerSubslice = 4 };
  uint16_t tile;
  Part part;
  uint32_t maskBytes;
  uint64_t mask;
};

struct Clock {
  EngineId engine;
  int32_t hostClock;
  uint32_t bits;
  uint64_t ticks, hostNanoseconds, readingNanoseconds;
};

}  // namespace fake_xe::uapi
