// Branches, calls, and the other instructions that decide what a thread runs next.
#include <algorithm>

#include "ptx/statement.hpp"
#include "ptx/synchronization.hpp"

namespace ptx {
namespace {

/// The operands of a call. Its details hold an address and a size for each result and argument.
enum CallOperand : size_t { kCallee, kResultCount, kArgumentCount };

const Function& findCallee(const Instruction* at, Thread& thread) {
  const std::deque<Symbol>& symbols = thread.launch->code.symbols;
  const uint64_t address = thread.read(at, kCallee);
  const uint64_t index = address - kFunctionWindow;
  if (index >= symbols.size() || symbols[index].kind != Symbol::Kind::Function ||
      !symbols[index].defined)
    thread.fault(Fault::Kind::IllegalAddress, at, "no function is at " + hexadecimal(address));
  const Function& callee = symbols[index].function;
  if (callee.results.size() < at->constants[kResultCount] ||
      callee.parameters.size() != at->constants[kArgumentCount])
    thread.fault(Fault::Kind::Trap, at, "the call does not fit the parameters of " + callee.name);
  return callee;
}

const Instruction* call(const Instruction* at, Thread& thread) {
  const Function& callee = findCallee(at, thread);
  const uint64_t callerFrame = thread.registers[kFrameSlot];
  thread.enter(callee, at);
  const Operand* argument = at->details->operands.data() + 2 * at->constants[kResultCount];
  for (const Parameter& parameter : callee.parameters) {
    std::copy_n(thread.local.data() + callerFrame + argument[0].constant,
                std::min<size_t>(parameter.size, argument[1].constant),
                thread.local.data() + thread.registers[kFrameSlot] + parameter.offset);
    argument += 2;
  }
  return callee.instructions.data();
}

/// A jump to each target follows this instruction.
const Instruction* branchByIndex(const Instruction* at, Thread& thread) {
  const auto index = thread.read<uint32_t>(at, 0);
  if (index >= at->constants[1])
    thread.fault(Fault::Kind::Trap, at, "there is no branch target " + std::to_string(index));
  return at + 1 + index;
}

const Instruction* trap(const Instruction* at, Thread& thread) {
  thread.fault(Fault::Kind::Trap, at, "trap");
}

/// A sleep may be as short as zero, so it only ends the thread's turn.
const Instruction* endTurn(const Instruction* at, Thread& thread) {
  thread.position = at + 1;
  thread.launch->threadWasCutShort = true;
  return nullptr;
}

void decodeCall(Statement& s) {
  s.take("uni");
  std::vector<Operand>& variables = s.details().operands = s.callVariables();
  const size_t results = variables.size() / 2;
  const Operand callee = s.callee();
  const std::vector<Operand> arguments = s.callVariables();
  variables.insert(variables.end(), arguments.begin(), arguments.end());
  const bool namesPrototype = callee.slot != kZeroSlot;
  if (namesPrototype) s.name();
  s.emit(call, {callee, literal(results), literal(arguments.size() / 2)});
}

void decodeBranch(Statement& s) {
  s.take("uni");
  s.emitJump(s.name());
}

void decodeIndexedBranch(Statement& s) {
  s.needAny({"idx"});
  s.take("uni");
  const Operand index = s.value(Type::U32);
  const std::vector<std::string_view>& labels = s.branchTargets();
  s.emit(branchByIndex, {index, literal(labels.size())});
  for (const std::string_view label : labels) s.emitJump(label);
}

void decodeReturn(Statement& s) {
  s.take("uni");
  s.emit(s.inKernel() ? retire : returnToCaller, {});
}

constexpr Opcode kControlOpcodes[] = {
    {"bra", decodeBranch},
    {"brx", decodeIndexedBranch},
    {"call", decodeCall},
    {"ret", decodeReturn},
    {"exit", [](Statement& s) { s.emit(retire, {}); }},
    {"trap", [](Statement& s) { s.emit(trap, {}); }},
    {"brkpt", [](Statement& s) { s.emit(trap, {}); }},
    {"nanosleep", [](Statement& s) { s.emit(endTurn, {s.value(s.takeType(Type::U32))}); }},
};

}  // namespace

const Instruction* returnToCaller(const Instruction*, Thread& thread) {
  const Function& callee = *thread.function;
  const uint64_t calleeFrame = thread.registers[kFrameSlot];
  const Instruction* site = thread.leave();
  for (size_t index = 0; index < site->constants[kResultCount]; ++index) {
    const Operand* result = &site->details->operands[2 * index];
    std::copy_n(thread.local.data() + calleeFrame + callee.results[index].offset,
                std::min<size_t>(callee.results[index].size, result[1].constant),
                thread.local.data() + thread.read(result[0]));
  }
  return site + 1;
}

std::span<const Opcode> controlOpcodes() { return kControlOpcodes; }

}  // namespace ptx
