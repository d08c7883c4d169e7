// The commands of the compute engines. A kernel takes its time and signals, but computes nothing.
#include "engine.hpp"
#include "product.hpp"

namespace fake_xe {

bool Engine::isSingleWordRenderCommand(Command command) {
  constexpr Field kPipeline{0, 27, 2};
  constexpr uint32_t kSingleWord = 1;
  return command[kPipeline] == kSingleWord;
}

bool Engine::playRender(Command command, uint64_t kernelNanoseconds) {
  // The lowest two bits of a compute command's opcode choose among its variants.
  constexpr Field kOpcode{0, 16, 16};
  constexpr uint32_t kPipeControl = 0x7a00, kComputeWalker = 0x7208, kVariants = 3;
  if ((command[kOpcode] & ~kVariants) == kComputeWalker)
    return runKernel(command, kernelNanoseconds);
  if (command[kOpcode] == kPipeControl) controlPipe(command);
  return true;
}

void Engine::controlPipe(Command command) {
  constexpr Field kPartitioned{0, 14}, kFlushesL3{1, 5}, kPostSync{1, 14, 2};
  constexpr AddressField kTarget{2};
  constexpr WideField kValue{4};
  writePostSync(command[kFlushesL3] ? Counter::kL3Flush : Counter::kPipeControl, command[kPostSync],
                command[kTarget] + partitionOffset(command[kPartitioned]), command[kValue]);
}

bool Engine::runKernel(Command command, uint64_t nanoseconds) {
  if (kernelStart_ == 0) kernelStart_ = hostNanoseconds();
  if (hostNanoseconds() - kernelStart_ < nanoseconds) return false;

  constexpr Field kPartitioned{0, 9};
  const unsigned postSyncWord = product().isXe2() ? 27 : 26;
  const uint32_t operation = command[Field{postSyncWord, 0, 2}];
  const uint64_t target =
      command[WideField{postSyncWord + 1}] + partitionOffset(command[kPartitioned]);
  const uint64_t value = command[WideField{postSyncWord + 3}];
  note(Counter::kKernel, target, value);
  if (operation == kWriteValue) memory_.store(target, value, 8, "kernel's signal");
  if (operation == kWriteTime) {
    // The start and the end, each on the context's clock and on the global one.
    const uint64_t start = gpuTicks(kernelStart_), end = gpuTicks() + 1;
    const uint64_t times[] = {start, start, end, end};
    const size_t size = product().isXe2() ? 8 : 4;
    for (size_t i = 0; i < std::size(times); ++i)
      memory_.store(target + i * size, times[i], size, "kernel's times");
  }
  kernelStart_ = 0;
  return true;
}

}  // namespace fake_xe
