#include "transfers.hpp"

#include <algorithm>
#include <cstring>

#include "memory.hpp"
#include "streams.hpp"

namespace stand_in {
namespace {

struct Box {
  size_t width;
  size_t height;
  size_t depth;

  bool empty() const { return !width || !height || !depth; }
};

/// One end of a transfer.
struct Side {
  enum class Place { Pageable, Pinned, Device, Array };

  uint64_t row(size_t y, size_t z) const { return start + y * pitch + z * slice; }
  bool onHost() const { return place == Place::Pageable || place == Place::Pinned; }

  Place place = Place::Device;
  /// An address, or an offset into the array.
  uint64_t start = 0;
  size_t pitch = 0;
  size_t slice = 0;
  uint64_t array = 0;
};

/// One end as CUDA_MEMCPY3D gives it.
struct Operand {
  CUmemorytype type;
  const void* host;
  uint64_t device;
  CUarray array;
  size_t x, y, z, pitch, height;
};

/// The bytes from a side's start to the end of its last row.
size_t reachOf(const Side& side, const Box& box) {
  using Wide = unsigned __int128;
  Wide reach = Wide{box.depth - 1} * side.slice + Wide{box.height - 1} * side.pitch + box.width;
  REQUIRE(side.start + reach <= UINT64_MAX, "the range wraps around");
  return static_cast<size_t>(reach);
}

/// The allocations under a range, or none for pageable memory. Only mappings can adjoin.
std::vector<Ref<Allocation>> allocationsUnder(uint64_t start, size_t size) {
  const auto& space = the<AddressSpace>();
  auto first = space.holding(start);
  REQUIRE(start, "the address is null");
  if (!first && !space.isDeviceAddress(start)) return {};
  REFUSE_UNLESS(first && !first->released, INVALID_VALUE, CallerLoudly,
                "no live allocation holds the device address %#lx", start);
  std::vector allocations{first};
  while (allocations.back()->end() - start < size) {
    auto next = space.holding(allocations.back()->end());
    REQUIRE(next && next->kind == Allocation::Kind::Mapping,
            "%zu bytes at offset %lu overrun the %zu-byte allocation at %#lx", size,
            start - first->start, first->size, first->start);
    allocations.push_back(next);
  }
  return allocations;
}

bool fits(size_t offset, size_t size, size_t limit) {
  return offset <= limit && size <= limit - offset;
}

Side arraySide(const Operand& operand, const Box& box) {
  auto array = find<Array>(operand.array);
  const auto& [bytes, extent, pixelSize] = array->pixels;
  size_t pitch = size_t{extent[0]} * pixelSize, slice = pitch * extent[1];
  REQUIRE(operand.x % pixelSize == 0 && box.width % pixelSize == 0, "the copy splits pixels");
  REQUIRE(fits(operand.x, box.width, pitch) && fits(operand.y, box.height, extent[1]) &&
              fits(operand.z, box.depth, extent[2]),
          "the copy leaves the array");
  return {Side::Place::Array, operand.x + operand.y * pitch + operand.z * slice, pitch, slice,
          array->handle};
}

void checkLayout(const Operand& operand, const Box& box) {
  bool oneSlice = box.depth == 1 && operand.z == 0;
  bool oneRow = oneSlice && box.height == 1 && operand.y == 0;
  REQUIRE(operand.pitch ? fits(operand.x, box.width, operand.pitch) : oneRow,
          "%zu bytes at x = %zu exceed the pitch of %zu", box.width, operand.x, operand.pitch);
  REQUIRE(operand.height ? fits(operand.y, box.height, operand.height) : oneSlice,
          "%zu rows at y = %zu exceed the height of %zu", box.height, operand.y, operand.height);
  REQUIRE(operand.pitch <= static_cast<size_t>(attribute(CU_DEVICE_ATTRIBUTE_MAX_PITCH)),
          "the pitch %zu is above the device's limit", operand.pitch);
}

Side sideOf(const Context& context, const Operand& operand, const Box& box,
            CUmemAccess_flags needed, Engine engine) {
  if (operand.type == CU_MEMORYTYPE_ARRAY) return arraySide(operand, box);
  bool saidHost = operand.type == CU_MEMORYTYPE_HOST;
  REQUIRE(saidHost || operand.type == CU_MEMORYTYPE_DEVICE || operand.type == CU_MEMORYTYPE_UNIFIED,
          "unknown memory type %d", operand.type);
  checkLayout(operand, box);
  Side side{.start = saidHost ? reinterpret_cast<uint64_t>(operand.host) : operand.device,
            .pitch = operand.pitch,
            .slice = operand.pitch * operand.height};
  side.start = side.row(operand.y, operand.z) + operand.x;
  auto allocations = allocationsUnder(side.start, reachOf(side, box));
  REQUIRE(!saidHost || !the<AddressSpace>().isDeviceAddress(side.start), "%#lx is not host memory",
          side.start);
  REQUIRE(operand.type != CU_MEMORYTYPE_DEVICE || !allocations.empty(), "%#lx is pageable memory",
          side.start);
  for (const auto& allocation : allocations)
    REQUIRE((rights(context, *allocation, engine) & needed) == needed,
            "device %d lacks the access to %#lx that the copy needs", context.device,
            allocation->start);
  if (allocations.empty())
    side.place = Side::Place::Pageable;
  else if (allocations.front()->isHost())
    side.place = Side::Place::Pinned;
  return side;
}

/// Turns a side's addresses into host memory while a transfer runs.
class Window {
 public:
  Window(Bus& bus, const Side& side, Engine engine, bool writes)
      : bus_(bus), side_(side), engine_(engine), writes_(writes) {}

  /// As many of the bytes as lie together.
  std::span<std::byte> view(uint64_t address, size_t size) {
    if (side_.place == Side::Place::Pageable) return {reinterpret_cast<std::byte*>(address), size};
    if (address - region_.start >= region_.size) region_ = open(address);
    size_t offset = address - region_.start;
    return {region_.bytes + offset, std::min(size, region_.size - offset)};
  }

 private:
  ptx::Region open(uint64_t address) {
    if (side_.place == Side::Place::Array) {
      if (auto pixels = bus_.array(side_.array))
        return {0, side_.slice * pixels->extent[2], pixels->bytes};
      throw ptx::Fault(ptx::Fault::Kind::IllegalAddress, "a copy used a destroyed array");
    }
    auto region = bus_.reach(address, engine_);
    if (region && (region->writable || !writes_)) return *region;
    throw ptx::Fault(ptx::Fault::Kind::IllegalAddress,
                     text("a %s cannot %s %#lx", engine_ == Engine::Compute ? "memset" : "copy",
                          writes_ ? "write" : "read", address));
  }

  Bus& bus_;
  const Side& side_;
  Engine engine_;
  bool writes_;
  ptx::Region region_;
};

struct Copy {
  Copy(const Context& context, const CUDA_MEMCPY3D& c, Engine engine = Engine::Copy)
      : box{c.WidthInBytes, c.Height, c.Depth}, engine(engine) {
    REQUIRE(!c.srcLOD && !c.dstLOD && !c.reserved0 && !c.reserved1, "reserved fields are not 0");
    if (box.empty()) return;
    from = sideOf(context,
                  {c.srcMemoryType, c.srcHost, c.srcDevice, c.srcArray, c.srcXInBytes, c.srcY,
                   c.srcZ, c.srcPitch, c.srcHeight},
                  box, CU_MEM_ACCESS_FLAGS_PROT_READ, engine);
    to = sideOf(context,
                {c.dstMemoryType, c.dstHost, c.dstDevice, c.dstArray, c.dstXInBytes, c.dstY, c.dstZ,
                 c.dstPitch, c.dstHeight},
                box, CU_MEM_ACCESS_FLAGS_PROT_READWRITE, engine);
  }

  /// Reads a pageable source now, so that the caller may change it afterwards.
  void stage() {
    Unlocked unlocked;
    staging = std::make_shared<Storage>(box.width * box.height * box.depth);
    Copy packing = *this;
    packing.to = {Side::Place::Pageable, reinterpret_cast<uint64_t>(staging->bytes()), box.width,
                  box.width * box.height};
    Bus unused;
    packing(unused);
    from = packing.to;
  }

  bool operator()(Bus& bus) const {
    Window source(bus, from, engine, false), target(bus, to, engine, true);
    for (size_t z = 0; z < box.depth; ++z)
      for (size_t y = 0; y < box.height; ++y)
        for (size_t x = 0; x < box.width;) {
          auto in = source.view(from.row(y, z) + x, box.width - x);
          auto out = target.view(to.row(y, z) + x, in.size());
          std::memmove(out.data(), in.data(), out.size());
          x += out.size();
        }
    return true;
  }

  Box box;
  Engine engine;
  Side from;
  Side to;
  Ref<Storage> staging;
};

enum class Call { Asynchronous, Synchronous };

/// Even a synchronous call returns early when only the device still has work to do.
void enqueueCopy(CUstream handle, const CUDA_MEMCPY3D& described, Call call,
                 Engine engine = Engine::Copy) {
  auto stream = streamForWork(handle);
  Copy copy(*stream->context, described, engine);
  if (copy.box.empty()) return;
  bool fromPageable = copy.from.place == Side::Place::Pageable;
  bool blocks = copy.to.place == Side::Place::Pageable || (copy.from.onHost() && copy.to.onHost());
  if (call == Call::Synchronous) {
    const auto& space = the<AddressSpace>();
    blocks |= !space.isDeviceAddress(copy.to.start) ||
              !(fromPageable || space.isDeviceAddress(copy.from.start));
    if (fromPageable) await(stream->frontier());
  }
  // The driver has only so much room for what it has read ahead.
  if (fromPageable && copy.box.width * copy.box.height * copy.box.depth >= 4 * MiB)
    await(stream->frontier());
  if (fromPageable && !blocks) copy.stage();
  auto task = stream->enqueue({.work = copy});
  if (blocks) await({task});
  stream->context->checkHealth();
}

CUDA_MEMCPY3D linear(uint64_t to, uint64_t from, size_t size,
                     CUmemorytype toType = CU_MEMORYTYPE_UNIFIED,
                     CUmemorytype fromType = CU_MEMORYTYPE_UNIFIED) {
  return {.srcMemoryType = fromType,
          .srcHost = reinterpret_cast<const void*>(from),
          .srcDevice = from,
          .dstMemoryType = toType,
          .dstHost = reinterpret_cast<void*>(to),
          .dstDevice = to,
          .WidthInBytes = size,
          .Height = 1,
          .Depth = 1};
}

void repeat(std::span<std::byte> bytes, uint32_t value, size_t valueSize) {
  std::memcpy(bytes.data(), &value, std::min(valueSize, bytes.size()));
  for (size_t done = valueSize; done < bytes.size(); done *= 2)
    std::memcpy(&bytes[done], bytes.data(), std::min(done, bytes.size() - done));
}

CUresult enqueueFill(const char* symbol, CUstream handle, const CUDA_MEMSET_NODE_PARAMS& fill) {
  return enter(symbol, [&] {
    auto stream = streamHere(handle);
    if (fill.width && fill.height) stream->enqueue({.work = fillWork(fill)});
  });
}

}  // namespace

Work copyWork(const Context& context, const CUDA_MEMCPY3D& described) {
  Copy copy(context, described);
  REQUIRE(!copy.box.empty(), "the copy is empty");
  return copy;
}

PageableCopy pageablePart(const Context& context, const CUDA_MEMCPY3D& described) {
  const Copy copy(context, described);
  if (copy.to.place == Side::Place::Pageable) return {.blocks = true};
  if (copy.from.place != Side::Place::Pageable) return {};
  return {.readAhead = [copy]() -> Work {
    Copy staged = copy;
    staged.stage();
    return staged;
  }};
}

Work fillWork(const CUDA_MEMSET_NODE_PARAMS& fill) {
  size_t element = fill.elementSize;
  REQUIRE(element == 1 || element == 2 || element == 4, "elements of %zu bytes", element);
  REQUIRE(fill.width && fill.height && fill.width <= SIZE_MAX / element, "a bad width or height");
  Box box{fill.width * element, fill.height, 1};
  Side side{.start = fill.dst, .pitch = fill.height > 1 ? fill.pitch : box.width};
  REQUIRE((side.start | side.pitch) % element == 0,
          "the address %#lx or the pitch %zu is no multiple of %zu", side.start, side.pitch,
          element);
  REQUIRE(side.pitch >= box.width, "rows of %zu bytes exceed the pitch", box.width);
  REQUIRE(!allocationsUnder(side.start, reachOf(side, box)).empty(), "%#lx is pageable memory",
          side.start);
  return [box, side, element, value = fill.value](Bus& bus) {
    Window target(bus, side, Engine::Compute, true);
    for (size_t y = 0; y < box.height; ++y)
      for (size_t x = 0; x < box.width;) {
        auto out = target.view(side.row(y, 0) + x, box.width - x);
        repeat(out, value, element);
        x += out.size();
      }
    return true;
  };
}

}  // namespace stand_in

using namespace stand_in;

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
  return enter(__func__, [&] { enqueueCopy(stream, linear(to, from, size), Call::Asynchronous); });
}

CUresult cuMemcpyPeerAsync(CUdeviceptr to, CUcontext toContext, CUdeviceptr from,
                           CUcontext fromContext, size_t size, CUstream stream) {
  return enter(__func__, [&] {
    find<Context>(toContext);
    find<Context>(fromContext);
    enqueueCopy(stream, linear(to, from, size, CU_MEMORYTYPE_DEVICE, CU_MEMORYTYPE_DEVICE),
                Call::Asynchronous, Engine::PeerCopy);
  });
}

CUresult cuMemcpy3DAsync(const CUDA_MEMCPY3D* copy, CUstream stream) {
  return enter(__func__, [&] { enqueueCopy(stream, at(copy), Call::Asynchronous); });
}

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t size) {
  return enter(__func__, [&] { enqueueCopy(nullptr, linear(to, from, size), Call::Synchronous); });
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, size_t size) {
  auto copy =
      linear(to, reinterpret_cast<uint64_t>(from), size, CU_MEMORYTYPE_DEVICE, CU_MEMORYTYPE_HOST);
  return enter(__func__, [&] { enqueueCopy(nullptr, copy, Call::Synchronous); });
}

CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, size_t size) {
  auto copy =
      linear(reinterpret_cast<uint64_t>(to), from, size, CU_MEMORYTYPE_HOST, CU_MEMORYTYPE_DEVICE);
  return enter(__func__, [&] { enqueueCopy(nullptr, copy, Call::Synchronous); });
}

CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t count, CUstream stream) {
  return enqueueFill(__func__, stream, {to, 0, value, 1, count, 1});
}

CUresult cuMemsetD16Async(CUdeviceptr to, unsigned short value, size_t count, CUstream stream) {
  return enqueueFill(__func__, stream, {to, 0, value, 2, count, 1});
}

CUresult cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t count, CUstream stream) {
  return enqueueFill(__func__, stream, {to, 0, value, 4, count, 1});
}

CUresult cuMemsetD2D8Async(CUdeviceptr to, size_t pitch, unsigned char value, size_t width,
                           size_t height, CUstream stream) {
  return enqueueFill(__func__, stream, {to, pitch, value, 1, width, height});
}

CUresult cuMemsetD2D16Async(CUdeviceptr to, size_t pitch, unsigned short value, size_t width,
                            size_t height, CUstream stream) {
  return enqueueFill(__func__, stream, {to, pitch, value, 2, width, height});
}

CUresult cuMemsetD2D32Async(CUdeviceptr to, size_t pitch, unsigned value, size_t width,
                            size_t height, CUstream stream) {
  return enqueueFill(__func__, stream, {to, pitch, value, 4, width, height});
}
