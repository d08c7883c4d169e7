#include "engine.hpp"

#include <cinttypes>
#include <cstdio>

#include "product.hpp"

namespace fake_xe {
namespace {

constexpr Field kOpcode{0, 23, 6};
enum Opcode {
  kSetPredicate = 0x01,
  kBatchEnd = 0x0a,
  kFirstWithOperands = 0x10,
  kMath = 0x1a,
  kSemaphoreWait = 0x1c,
  kStoreData = 0x20,
  kLoadRegisters = 0x22,
  kStoreRegister = 0x24,
  kFlushCopies = 0x26,
  kLoadRegisterFromMemory = 0x29,
  kLoadRegisterFromRegister = 0x2a,
  kCopyWord = 0x2e,
  kAtomic = 0x2f,
  kBatchStart = 0x31,
};
constexpr Field kFlushCopiesLength{0, 0, 6};

// The operands of the commands that move a register's value.
constexpr Field kRegister{1, 0, 23}, kTargetRegister{2, 0, 23};
constexpr AddressField kRegisterMemory{2};

}  // namespace

unsigned Engine::lengthOf(Command command) {
  const uint32_t client = command[header::kClient];
  if (client == header::kRender && isSingleWordRenderCommand(command)) return 1;
  if (client == header::kControl && command[kOpcode] < kFirstWithOperands) return 1;
  const bool flushes = client == header::kControl && command[kOpcode] == kFlushCopies;
  return command[flushes ? kFlushCopiesLength : header::kLength] + header::kLengthBias;
}

bool Engine::step(uint64_t kernelNanoseconds) {
  if (batches_.empty()) return false;
  const uint64_t address = batches_.front().nextCommand;
  const Command command(
      reinterpret_cast<const uint32_t*>(memory_.reach(address, "command fetch").data()));
  const unsigned length = lengthOf(command);
  batches_.front().nextCommand += length * sizeof(uint32_t);

  bool played = true;
  switch (command[header::kClient]) {
    case header::kControl: played = playControl(command, length); break;
    case header::kCopy: playCopy(command); break;
    case header::kRender: played = skipping_ || playRender(command, kernelNanoseconds); break;
    default: break;
  }
  if (!played) batches_.front().nextCommand = address;
  return played;
}

bool Engine::playControl(Command command, unsigned length) {
  constexpr AddressField kWordTarget{1}, kWordSource{3};
  if (skipping_ && command[kOpcode] != kSetPredicate) return true;
  switch (command[kOpcode]) {
    case kSemaphoreWait: return passSemaphore(command);
    case kSetPredicate: setPredicate(command); break;
    case kBatchStart: startBatch(command); break;
    case kBatchEnd: endBatch(); break;
    case kStoreData: storeData(command); break;
    case kStoreRegister: storeRegister(command); break;
    case kAtomic: changeAtomically(command); break;
    case kFlushCopies: flushCopies(command); break;
    case kMath: registers_.calculate(command, length); break;
    case kCopyWord: memory_.copy(command[kWordTarget], command[kWordSource], 4); break;
    case kLoadRegisters:
      for (unsigned pair = 1; pair + 1 < length; pair += 2)
        registers_.write(command.word(pair), command.word(pair + 1));
      break;
    case kLoadRegisterFromMemory:
      registers_.write(command[kRegister],
                       memory_.load(command[kRegisterMemory], 4, "load register"));
      break;
    case kLoadRegisterFromRegister:
      registers_.write(command[kTargetRegister], registers_.read(command[kRegister]));
      break;
    default: break;
  }
  return true;
}

void Engine::setPredicate(Command command) {
  constexpr Field kMode{0, 0, 4};
  enum { kSkipIfClear = 1, kSkipIfSet = 2, kSkipAlways = 15 };
  const bool set = registers_.read(Registers::kPredicateResult) & 1;
  skipping_ = command[kMode] == kSkipAlways || command[kMode] == (set ? kSkipIfSet : kSkipIfClear);
}

void Engine::startBatch(Command command) {
  constexpr Field kTargetInRegister{0, 18}, kReturns{0, 22};
  constexpr AddressField kTarget{1};
  uint64_t& next = batches_.front().nextCommand;
  if (command[kReturns]) returnAddresses_.push_back(next);
  next = command[kTargetInRegister] ? registers_.readWide(Registers::general(0)) : command[kTarget];
  note(Counter::kJump, next);
}

void Engine::endBatch() {
  Batch& batch = batches_.front();
  note(Counter::kEnd);
  if (!returnAddresses_.empty()) {
    batch.nextCommand = returnAddresses_.back();
    returnAddresses_.pop_back();
    return;
  }
  if (batch.fenceAddress) memory_.store(batch.fenceAddress, batch.fenceValue, 8, "fence");
  batches_.pop_front();
}

void Engine::storeData(Command command) {
  constexpr Field kPartitioned{0, 11}, kIsWide{0, 21}, kValue{3, 0, 32};
  constexpr AddressField kTarget{1};
  constexpr WideField kWideValue{3};
  const uint64_t target = command[kTarget] + partitionOffset(command[kPartitioned]);
  const uint64_t value = command[kIsWide] ? command[kWideValue] : command[kValue];
  note(Counter::kStore, target, value);
  memory_.store(target, value, command[kIsWide] ? 8 : 4, "store");
}

void Engine::storeRegister(Command command) {
  constexpr Field kPartitioned{0, 16};
  const uint64_t target = command[kRegisterMemory] + partitionOffset(command[kPartitioned]);
  note(Counter::kStoreRegister, target, command[kRegister]);
  memory_.store(target, registers_.read(command[kRegister]), 4, "store register");
}

bool Engine::passSemaphore(Command command) {
  constexpr Field kComparison{0, 12, 3}, kPollsRegister{0, 16}, kValueInRegister{0, 17};
  constexpr Field kPartitioned{0, 18}, kValue{1, 0, 32};
  constexpr AddressField kPolled{2};
  enum { kAbove, kAtLeast, kBelow, kAtMost, kEqual, kUnequal };

  const uint64_t polled = command[kPolled] + partitionOffset(command[kPartitioned]);
  const bool wide = command[kValueInRegister];
  const uint64_t wanted = wide ? registers_.readWide(Registers::general(0)) : command[kValue];
  const uint64_t found = command[kPollsRegister] ? registers_.read(polled)
                                                 : memory_.load(polled, wide ? 8 : 4, "semaphore");
  bool passes = true;
  switch (command[kComparison]) {
    case kAbove: passes = found > wanted; break;
    case kAtLeast: passes = found >= wanted; break;
    case kBelow: passes = found < wanted; break;
    case kAtMost: passes = found <= wanted; break;
    case kEqual: passes = found == wanted; break;
    case kUnequal: passes = found != wanted; break;
    default: break;
  }
  if (passes) note(Counter::kSemaphore, polled, wanted);
  return passes;
}

void Engine::changeAtomically(Command command) {
  constexpr Field kOperation{0, 8, 5}, kIsWide{0, 13}, kReturnsOld{0, 16}, kHasOperand{0, 18};
  constexpr Field kOperandLow{3, 0, 32}, kOperandHigh{5, 0, 32};
  constexpr AddressField kTarget{1};
  constexpr uint32_t kOldValue = Registers::general(4);
  enum { kMove = 4, kIncrement, kDecrement, kAdd };

  const size_t size = command[kIsWide] ? 8 : 4;
  const uint64_t operand =
      command[kHasOperand] ? command[kOperandLow] | uint64_t{command[kOperandHigh]} << 32 : 0;
  uint64_t value = memory_.load(command[kTarget], size, "atomic");
  note(Counter::kAtomic, command[kTarget], value);
  if (command[kReturnsOld]) registers_.write(kOldValue, static_cast<uint32_t>(value));
  switch (command[kOperation]) {
    case kMove: value = operand; break;
    case kIncrement: ++value; break;
    case kDecrement: --value; break;
    case kAdd: value += operand; break;
    default: break;
  }
  memory_.store(command[kTarget], value, size, "atomic");
}

void Engine::flushCopies(Command command) {
  constexpr Field kPostSync{0, 14, 2};
  constexpr AddressField kTarget{1, 8};
  constexpr WideField kValue{3};
  writePostSync(Counter::kCopyFlush, command[kPostSync], command[kTarget], command[kValue]);
}

void Engine::writePostSync(Counter command, uint32_t operation, uint64_t address, uint64_t value) {
  note(command, address, value);
  if (operation != kWriteNothing)
    memory_.store(address, operation == kWriteValue ? value : gpuTicks(), 8, nameOf(command));
}

uint64_t Engine::partitionOffset(bool enabled) const {
  if (!enabled) return 0;
  return uint64_t{registers_.read(Registers::kPartitionId)} *
         registers_.read(Registers::kPartitionStride);
}

void Engine::note(Counter command, uint64_t address, uint64_t value) const {
  count(command);
  if (settings().trace)
    std::fprintf(stderr, "fake_xe: %s%u %s %#" PRIx64 " %#" PRIx64 "\n",
                 copies_ ? "copy" : "compute", id_, nameOf(command), address, value);
}

}  // namespace fake_xe
