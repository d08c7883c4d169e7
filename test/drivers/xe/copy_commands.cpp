// The commands of the copy engines, which really move the bytes.
#include "engine.hpp"

namespace fake_xe {
namespace {

constexpr Field kOpcode{0, 22, 7};
enum Opcode { kBlockCopy = 0x41, kMemoryCopy = 0x5a, kMemorySet = 0x5b };

struct Region {
  uint64_t target, targetPitch, rowBytes, rows;
};

/// The commands hold most sizes less one.
uint64_t sizeIn(Command command, Field field) { return uint64_t{command[field]} + 1; }

Region linearRegion(Command command, WideField target, Field pitch) {
  constexpr Field kHasRows{0, 17}, kRowBytes{1, 0, 24}, kRows{2, 0, 18};
  return {command[target], sizeIn(command, pitch), sizeIn(command, kRowBytes),
          command[kHasRows] ? sizeIn(command, kRows) : 1};
}

void copyRows(const AddressSpace& memory, const Region& to, uint64_t source, uint64_t pitch) {
  for (uint64_t row = 0; row < to.rows; ++row)
    memory.copy(to.target + row * to.targetPitch, source + row * pitch, to.rowBytes);
}

Region copyMemory(const AddressSpace& memory, Command command) {
  constexpr Field kSourcePitch{3, 0, 18}, kTargetPitch{4, 0, 18};
  constexpr WideField kSource{5}, kTarget{7};
  const Region region = linearRegion(command, kTarget, kTargetPitch);
  copyRows(memory, region, command[kSource], sizeIn(command, kSourcePitch));
  return region;
}

Region setMemory(const AddressSpace& memory, Command command) {
  constexpr Field kPitch{3, 0, 18}, kValue{6, 24, 8};
  constexpr WideField kTarget{4};
  const Region region = linearRegion(command, kTarget, kPitch);
  for (uint64_t row = 0; row < region.rows; ++row)
    memory.fill(region.target + row * region.targetPitch, static_cast<std::byte>(command[kValue]),
                region.rowBytes);
  return region;
}

Region copyBlock(const AddressSpace& memory, Command command) {
  constexpr Field kColourDepth{0, 19, 3}, kTargetPitch{1, 0, 18}, kSourcePitch{8, 0, 18};
  constexpr Field kLeft{2, 0, 16}, kTop{2, 16, 16}, kRight{3, 0, 16}, kBottom{3, 16, 16};
  constexpr Field kSourceLeft{7, 0, 16}, kSourceTop{7, 16, 16};
  constexpr WideField kTarget{4}, kSource{9};
  constexpr uint64_t kPixelBytes[] = {1, 2, 4, 8, 12, 16, 1, 1};
  const uint64_t pixel = kPixelBytes[command[kColourDepth]];
  const uint64_t toPitch = sizeIn(command, kTargetPitch), fromPitch = sizeIn(command, kSourcePitch);
  const Region region{command[kTarget] + command[kTop] * toPitch + command[kLeft] * pixel, toPitch,
                      (command[kRight] - command[kLeft]) * pixel, command[kBottom] - command[kTop]};
  copyRows(memory, region,
           command[kSource] + command[kSourceTop] * fromPitch + command[kSourceLeft] * pixel,
           fromPitch);
  return region;
}

}  // namespace

void Engine::playCopy(Command command) {
  Region written{};
  switch (command[kOpcode]) {
    case kMemoryCopy: written = copyMemory(memory_, command); break;
    case kMemorySet: written = setMemory(memory_, command); break;
    case kBlockCopy: written = copyBlock(memory_, command); break;
    default: break;
  }
  note(Counter::kCopyCommand, written.target, written.rowBytes * written.rows);
}

}  // namespace fake_xe
