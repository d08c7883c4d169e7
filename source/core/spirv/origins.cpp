#include "core/spirv/origins.hpp"

#include <utility>

namespace urchin::spirv {

Origins::Origins(const Words& words) : words_(words), ids_(words.bound() + 1) {
  for (size_t at = kHeaderWords; words.lengthAt(at) != 0; at += words.lengthAt(at)) {
    if (function_ != 0) {
      readCode(at);
    } else {
      readType(at);
    }
  }
  bindParameters();
  propagateTaint();
}

bool Origins::isFromArguments(size_t at) const {
  return !ids_[idAt(at + 3)].isTainted && (words_.opcodeAt(at) != OpLoad || isAligned(at, 4));
}

/// `operand` is where the instruction's memory operands start.
bool Origins::isAligned(size_t at, size_t operand) const {
  return words_.lengthAt(at) > operand + 1 && (words_[at + operand] & kAlignedAccess) &&
         words_[at + operand + 1] >= sizeof(uint64_t);
}

void Origins::readType(size_t at) {
  const uint32_t opcode = words_.opcodeAt(at);
  if (opcode == OpEntryPoint) kernels_.push_back(idAt(at + 2));
  if (opcode == OpFunction) function_ = idAt(at + 2);
  if (opcode == OpTypeInt && words_[at + 2] == 64) ids_[idAt(at + 1)].isType = true;
  if (opcode == OpTypePointer)
    ids_[idAt(at + 1)] = {
        .isType = true, .isPointer = true, .isPrivate = words_[at + 2] == kFunction};
}

void Origins::readCode(size_t at) {
  if (!words_.startsWithIdAt(at)) return;
  const Id type = ids_[idAt(at + 1)];
  const uint32_t result = type.isType ? idAt(at + 2) : 0;
  ids_[result].isPointer = type.isPointer;
  ids_[result].isPrivate = type.isPrivate;
  if (readMove(at, result)) return;
  // Any other instruction lets its pointers escape, and anything may then be written through them.
  for (size_t operand = 1; operand < words_.lengthAt(at); ++operand) {
    Id& used = ids_[idAt(at + operand)];
    used.isTainted |= used.isPointer;
  }
}

bool Origins::readMove(size_t at, uint32_t result) {
  Id& made = ids_[result];
  const uint32_t first = idAt(at + 1), second = idAt(at + 2), third = idAt(at + 3);
  const size_t length = words_.lengthAt(at);
  switch (words_.opcodeAt(at)) {
    case OpFunctionEnd: function_ = 0; return true;
    case OpLifetimeStart:
    case OpLifetimeStop: return true;
    case OpFunctionCall: calls_.push_back(at); return true;
    case OpLoad:
      if (made.isPointer || !isAligned(at, 4)) return true;
      flow(third, result);
      break;
    case OpStore:
      ids_[first].isTainted |= !isAligned(at, 3);
      if (ids_[second].isPointer) {
        ids_[second].isTainted = true;
      } else {
        flow(second, first);
      }
      return true;
    case OpCopyMemorySized:
      // A second set of memory operands would give the source an alignment of its own.
      ids_[first].isTainted |= !isAligned(at, 4) || length != 6;
      flow(second, first);
      return true;
    case OpFunctionParameter: parameters_[function_].push_back(result); break;
    case OpVariable:
      // A variable with an initializer is never clean.
      if (length > 4) return true;
      break;
    case OpAccessChain:
    case OpInBoundsAccessChain:
    case OpPtrAccessChain:
    case OpInBoundsPtrAccessChain:
    case OpPtrCastToGeneric:
    case OpGenericCastToPtr:
    case OpGenericCastToPtrExplicit:
    case OpBitcast:
      if (!made.isPointer || !ids_[third].isPointer) return false;
      flowBothWays(third, result);
      break;
    case OpSelect:
      for (const size_t operand : {4, 5}) flowBothWays(idAt(at + operand), result);
      break;
    case OpPhi:
      for (size_t operand = 3; operand < length; operand += 2)
        flowBothWays(idAt(at + operand), result);
      break;
    default: return false;
  }
  made.canBeClean = true;
  return true;
}

void Origins::flow(uint32_t from, uint32_t to) {
  if (to == 0) return;
  flows_.push_back({to, ids_[from].flow});
  ids_[from].flow = static_cast<uint32_t>(flows_.size());
}

void Origins::flowBothWays(uint32_t one, uint32_t other) {
  flow(one, other);
  flow(other, one);
}

void Origins::bindParameters() {
  for (const size_t at : calls_) {
    const std::vector<uint32_t>& parameters = parameters_[idAt(at + 3)];
    for (size_t index = 0; 4 + index < words_.lengthAt(at); ++index)
      flowBothWays(idAt(at + 4 + index), index < parameters.size() ? parameters[index] : 0);
  }
  for (const uint32_t kernel : kernels_) {
    // A private pointer is how a kernel takes a structure by value.
    for (const uint32_t parameter : parameters_[kernel])
      ids_[parameter].isTainted |= ids_[parameter].isPointer && !ids_[parameter].isPrivate;
  }
}

void Origins::propagateTaint() {
  ids_[0].isTainted = true;
  std::vector<uint32_t> tainted;
  for (uint32_t id = 0; id < ids_.size(); ++id) {
    ids_[id].isTainted |= !ids_[id].canBeClean;
    if (ids_[id].isTainted && ids_[id].flow != 0) tainted.push_back(id);
  }
  while (!tainted.empty()) {
    uint32_t next = ids_[tainted.back()].flow;
    tainted.pop_back();
    for (; next != 0; next = flows_[next - 1].earlier) {
      const uint32_t to = flows_[next - 1].to;
      if (!std::exchange(ids_[to].isTainted, true)) tainted.push_back(to);
    }
  }
}

}  // namespace urchin::spirv
