// Plays the command stream of one of the driver's execution queues. Commands that only set up state
// for kernels are stepped over.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "address_space.hpp"
#include "command.hpp"
#include "counters.hpp"
#include "registers.hpp"

namespace fake_xe {

struct Batch {
  uint64_t nextCommand;
  /// Where to write fenceValue when the batch has ended, or 0.
  uint64_t fenceAddress, fenceValue;
};

class Engine {
 public:
  Engine(uint32_t id, bool copies, const AddressSpace& memory)
      : id_(id), copies_(copies), memory_(memory) {}

  void submit(const Batch& batch) { batches_.push_back(batch); }

  /// Plays one command. False if there is none, or if it waits for a semaphore or a kernel.
  bool step(uint64_t kernelNanoseconds);

 private:
  // engine.cpp: the commands that every engine has, whose names begin with MI_ in Intel's manuals.
  bool playControl(Command command, unsigned length);
  void setPredicate(Command command);
  void startBatch(Command command);
  void endBatch();
  void storeData(Command command);
  void storeRegister(Command command);
  bool passSemaphore(Command command);
  void changeAtomically(Command command);
  void flushCopies(Command command);

  // copy_commands.cpp
  void playCopy(Command command);

  // render_commands.cpp
  static bool isSingleWordRenderCommand(Command command);
  bool playRender(Command command, uint64_t kernelNanoseconds);
  void controlPipe(Command command);
  bool runKernel(Command command, uint64_t nanoseconds);

  /// What a command can write once the work before it has ended.
  enum PostSync { kWriteNothing = 0, kWriteValue = 1, kWriteTime = 3 };
  void writePostSync(Counter command, uint32_t operation, uint64_t address, uint64_t value);

  /// Each tile that shares a launch writes and waits at an offset of its own.
  uint64_t partitionOffset(bool enabled) const;
  /// Counts the command, and prints it when tracing.
  void note(Counter command, uint64_t address = 0, uint64_t value = 0) const;

  static unsigned lengthOf(Command command);

  uint32_t id_;
  bool copies_;
  const AddressSpace& memory_;
  Registers registers_;
  std::deque<Batch> batches_;
  std::vector<uint64_t> returnAddresses_;
  /// Zero unless a kernel is running.
  uint64_t kernelStart_ = 0;
  /// True while a predicate turns commands off.
  bool skipping_ = false;
};

}  // namespace fake_xe
