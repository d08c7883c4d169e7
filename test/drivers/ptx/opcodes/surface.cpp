// Unformatted access to surfaces.
#include <algorithm>
#include <cstring>

#include "ptx/statement.hpp"
#include "ptx/thread.hpp"

namespace ptx {
namespace {

enum class Outside : uint8_t { Trap, Clamp, Zero };

Surface findSurface(const Instruction* at, Thread& thread, uint64_t handle) {
  const auto surface = thread.launch->machine.surface(handle);
  if (!surface)
    thread.fault(Fault::Kind::IllegalAddress, at, hexadecimal(handle) + " is not a surface");
  return *surface;
}

/// The operands are the handle and three coordinates, of which the first counts bytes.
std::byte* locate(const Instruction* at, Thread& thread, int64_t size, Outside outside) {
  const Surface surface = findSurface(at, thread, thread.read(at, 0));
  const int64_t rowBytes = int64_t{surface.extent[0]} * surface.pixelSize;
  const std::array<int64_t, 3> last{rowBytes / size * size - size, int64_t{surface.extent[1]} - 1,
                                    int64_t{surface.extent[2]} - 1};
  if (const auto x = thread.read<int32_t>(at, 1); x % size != 0)
    thread.fault(Fault::Kind::MisalignedAddress, at,
                 std::to_string(size) + "-byte surface access at byte " + std::to_string(x) +
                     " is misaligned");
  std::array<int64_t, 3> place{};
  for (size_t axis = 0; axis < 3; ++axis) {
    place[axis] = thread.read<int32_t>(at, 1 + axis);
    if (place[axis] >= 0 && place[axis] <= last[axis]) continue;
    if (outside == Outside::Zero) return nullptr;
    if (outside == Outside::Trap || last[axis] < 0)
      thread.fault(Fault::Kind::IllegalAddress, at,
                   "surface coordinate " + std::to_string(place[axis]) + " is outside 0 to " +
                       std::to_string(last[axis]));
    place[axis] = std::clamp<int64_t>(place[axis], 0, last[axis]);
  }
  return surface.bytes + (place[2] * surface.extent[1] + place[1]) * rowBytes + place[0];
}

template <bool writes, Outside outside>
const Instruction* accessSurface(const Instruction* at, Thread& thread) {
  const std::vector<Operand>& elements = at->details->operands;
  const size_t size = sizeOf(at->details->type);
  std::byte* bytes = locate(at, thread, static_cast<int64_t>(size * elements.size()), outside);
  for (size_t index = 0; index < elements.size(); ++index) {
    uint64_t value = writes ? thread.read(elements[index]) : 0;
    if (bytes && writes) std::memcpy(bytes + index * size, &value, size);
    if (bytes && !writes) std::memcpy(&value, bytes + index * size, size);
    if (!writes) thread.registers[elements[index].slot] = value;
  }
  return at + 1;
}

template <bool writes>
void decodeAccess(Statement& s) {
  constexpr std::array handlers{accessSurface<writes, Outside::Trap>,
                                accessSurface<writes, Outside::Clamp>,
                                accessSurface<writes, Outside::Zero>};
  Details& details = s.details();
  s.needAny({"b"});
  s.takeAny({"ca", "cg", "cs", "cv", "wb", "wt"});
  details.type = s.takeType(kBits | Type::B8);
  const uint32_t length = s.takeVectorLength();
  const uint32_t dimensions = s.needAny({"1d", "2d", "3d"}) + 1;
  if (!writes) details.operands = s.results(length);
  // Three coordinates come as a vector of four.
  std::vector<Operand> address = s.surfaceAddress(dimensions == 3 ? 4 : dimensions);
  address.resize(Instruction::kOperands);
  if (writes) details.operands = s.values(details.type, length);
  s.emit(handlers[s.needAny({"trap", "clamp", "zero"})], address);
}

const Instruction* querySurface(const Instruction* at, Thread& thread) {
  return thread.produce(at, findSurface(at, thread, thread.read(at, 1)).extent[at->constants[2]]);
}

void decodeQuery(Statement& s) {
  s.takeType(Type::B32);
  s.emit(querySurface,
         {s.result(), s.surfaceAddress(0)[0], literal(s.needAny({"width", "height", "depth"}))});
}

constexpr Opcode kSurfaceOpcodes[] = {
    {"suld", decodeAccess<false>},
    {"sust", decodeAccess<true>},
    {"suq", decodeQuery},
};

}  // namespace

std::span<const Opcode> surfaceOpcodes() { return kSurfaceOpcodes; }

}  // namespace ptx
