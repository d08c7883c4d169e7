#include "ptx/thread.hpp"

#include <algorithm>
#include <charconv>

namespace ptx {
namespace {

constexpr uint64_t kMostLocalBytes = uint64_t{512} << 10;
constexpr size_t kMostCallers = 16384;

}  // namespace

void Thread::enter(const Function& callee, const Instruction* call) {
  const uint64_t start = alignUp(localEnd, callee.frameAlignment);
  const uint64_t end = start + callee.frameBytes;
  if (end > kMostLocalBytes || callers.size() == kMostCallers)
    fault(Fault::Kind::IllegalAddress, call, "the stack overflows in " + callee.name);
  size_t firstSlot = 0;
  if (call) {
    callers.push_back({call, function, static_cast<size_t>(registers - slots.data()), localEnd});
    firstSlot = callers.back().firstSlot + function->slots;
  }
  if (slots.size() < firstSlot + callee.slots) slots.resize(firstSlot + callee.slots, kGarbage);
  if (local.size() < end) local.resize(end);
  std::fill(local.data() + start, local.data() + end, static_cast<std::byte>(kGarbage));
  function = &callee;
  localEnd = static_cast<uint32_t>(end);
  registers = slots.data() + firstSlot;
  registers[kZeroSlot] = 0;
  registers[kFrameSlot] = start;
}

const Instruction* Thread::leave() {
  const Frame caller = callers.back();
  callers.pop_back();
  function = caller.function;
  localEnd = caller.localEnd;
  registers = slots.data() + caller.firstSlot;
  return caller.call;
}

void Thread::fault(Fault::Kind kind, const Instruction* at, const std::string& what) const {
  std::string text = "kernel " + launch->entry.function->name + ", block " +
                     describe(block->index) + ", thread " + describe(index);
  if (!callers.empty()) text += ", function " + function->name;
  if (at && at->details) text += ", line " + std::to_string(at->details->line);
  throw Fault(kind, text + ": " + what);
}

std::string hexadecimal(uint64_t value) {
  std::array<char, 18> text{'0', 'x'};
  return {text.data(), std::to_chars(text.data() + 2, text.data() + text.size(), value, 16).ptr};
}

std::string describe(const Dim3& index) {
  std::string text;
  for (const uint32_t coordinate : index)
    text.append(1, text.empty() ? '[' : ',').append(std::to_string(coordinate));
  return text + ']';
}

}  // namespace ptx
