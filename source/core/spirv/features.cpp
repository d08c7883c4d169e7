#include "core/spirv/features.hpp"

#include <bit>
#include <deque>
#include <utility>

#include "core/spirv/words.hpp"

namespace urchin::spirv {
namespace {

enum Scope : uint32_t { kAllDevicesScope = 0, kWorkGroupScope = 2, kSubGroupScope = 3 };
enum Ordering : uint32_t { kAcquireOrRelease = 0x2 | 0x4 | 0x8, kSequential = 0x10 };
constexpr uint32_t kFirstSubGroupBuiltIn = 36, kLastSubGroupBuiltIn = 41;
constexpr uint32_t kUnknownValue = UINT32_MAX;

bool isBetween(uint32_t number, uint32_t first, uint32_t last) {
  return first <= number && number <= last;
}

/// The functions of all the modules, and who calls whom.
class CallGraph {
 public:
  struct Node {
    Features needs = 0;
    std::vector<Node*> callers;
  };

  Node& add() { return nodes_.emplace_back(); }
  /// The node that links the modules that import a name to those that export it.
  Node& symbol(const std::string& name) { return symbols_[name]; }
  void addKernel(std::string name, const Node& node) { kernels_.emplace(std::move(name), &node); }

  FeaturesByKernel finish() {
    std::vector<const Node*> changed;
    changed.reserve(nodes_.size());
    for (const Node& node : nodes_) changed.push_back(&node);
    while (!changed.empty()) {
      const Node& callee = *changed.back();
      changed.pop_back();
      for (Node* caller : callee.callers) {
        if ((callee.needs & ~caller->needs) == 0) continue;
        caller->needs |= callee.needs;
        changed.push_back(caller);
      }
    }
    FeaturesByKernel all;
    for (const auto& [name, node] : kernels_) {
      if (node->needs != 0) all[name] |= node->needs;
    }
    return all;
  }

 private:
  std::deque<Node> nodes_;
  std::map<std::string, Node> symbols_;
  std::multimap<std::string, const Node*> kernels_;
};

/// Adds one module's functions to the call graph.
class FeatureReader {
 public:
  FeatureReader(const Words& words, CallGraph& graph) : words_(words), graph_(graph) {}

  void read() {
    for (size_t at = kHeaderWords; words_.lengthAt(at) != 0; at += words_.lengthAt(at)) {
      if (current_) {
        readCode(at);
      } else {
        readDeclaration(at);
      }
    }
  }

 private:
  struct Facts {
    /// The value, if the id is a constant.
    uint32_t value = kUnknownValue;
    /// The storage class, if the id is a pointer type.
    uint32_t storage = kUnknownValue;
    /// For a pointer, one bit for each address space that it is known to point into.
    uint8_t spaces = 0;
    bool isConstant = false;
    /// For a variable or an address inside one, the features that any use of it needs.
    Features needs = 0;
  };

  /// The next three functions take the index of the word that holds an id.
  Facts factsAt(size_t index) const {
    const auto found = facts_.find(words_[index]);
    return found == facts_.end() ? Facts() : found->second;
  }
  Facts& entryAt(size_t index) { return facts_[words_[index]]; }
  CallGraph::Node& functionAt(size_t index) {
    CallGraph::Node*& node = functions_[words_[index]];
    if (!node) node = &graph_.add();
    return *node;
  }

  void readDeclaration(size_t at) {
    const size_t end = at + words_.lengthAt(at);
    switch (words_.opcodeAt(at)) {
      case OpEntryPoint:
        graph_.addKernel(words_.textBetween(at + 3, end), functionAt(at + 2));
        break;
      case OpDecorate: readDecoration(at, end); break;
      case OpTypePointer: entryAt(at + 1).storage = words_[at + 2]; break;
      case OpConstant: entryAt(at + 2).value = words_[at + 3]; break;
      case OpConstantNull: entryAt(at + 2).value = 0; break;
      case OpVariable:
        if (words_[at + 3] == kCrossWorkgroup && !factsAt(at + 2).isConstant)
          entryAt(at + 2).needs |= kProgramVariables;
        readPointer(at, {});
        break;
      case OpSpecConstantOp:
        entryAt(at + 2).needs |= factsAt(at + 4).needs;
        readPointer(at, {at + 4, at + 5});
        break;
      case OpFunction: current_ = &functionAt(at + 2); break;
      default: break;
    }
  }

  void readDecoration(size_t at, size_t end) {
    const uint32_t decoration = words_[at + 2];
    if (decoration == kConstant) entryAt(at + 1).isConstant = true;
    if (decoration == kBuiltIn &&
        isBetween(words_[at + 3], kFirstSubGroupBuiltIn, kLastSubGroupBuiltIn))
      entryAt(at + 1).needs |= kSubGroups;
    if (decoration != kLinkageAttributes) return;
    CallGraph::Node& symbol = graph_.symbol(words_.textBetween(at + 3, end));
    if (words_[end - 1] == kImportLinkage) {
      symbol.callers.push_back(&functionAt(at + 1));
    } else {
      functionAt(at + 1).callers.push_back(&symbol);
    }
  }

  /// A half-open range of word indexes.
  using Operands = std::pair<size_t, size_t>;

  void readCode(size_t at) {
    if (!words_.startsWithIdAt(at)) return;
    const uint32_t opcode = words_.opcodeAt(at);
    const Operands sources = sourcesOf(at);
    readPointer(at, sources);
    current_->needs |= needsOfOperation(at) | needsOfVariables(sources);
    if (opcode == OpLoad) current_->needs |= factsAt(at + 3).needs;
    if (opcode == OpStore || opcode == OpCopyMemory || opcode == OpCopyMemorySized)
      current_->needs |= needsOfVariables({at + 1, at + 3});
    if (opcode == OpFunctionCall) {
      functionAt(at + 3).callers.push_back(current_);
      current_->needs |= needsOfVariables({at + 4, at + words_.lengthAt(at)});
    }
    // Only OpPhi can use a result that is defined later, so it is read again at the function's end.
    if (opcode == OpPhi) phis_.push_back(at);
    if (opcode != OpFunctionEnd) return;
    for (const size_t phi : std::exchange(phis_, {})) readPointer(phi, sourcesOf(phi));
    current_ = nullptr;
  }

  /// The operands from which an instruction may derive its result, if that is a pointer.
  Operands sourcesOf(size_t at) const {
    switch (words_.opcodeAt(at)) {
      case OpAccessChain:
      case OpInBoundsAccessChain:
      case OpPtrAccessChain:
      case OpInBoundsPtrAccessChain:
      case OpCopyObject:
      case OpConvertPtrToU:
      case OpPtrCastToGeneric:
      case OpBitcast: return {at + 3, at + 4};
      case OpSelect:
      case OpPhi: return {at + 3, at + words_.lengthAt(at)};
      default: return {};
    }
  }

  /// Notes where the result of an instruction points, if it is a pointer.
  void readPointer(size_t at, Operands sources) {
    const uint32_t storage = factsAt(at + 1).storage;
    if (storage > kGeneric) return;
    uint8_t spaces = storage == kGeneric ? 0 : 1 << storage;
    for (size_t source = sources.first; storage == kGeneric && source < sources.second; ++source)
      spaces |= factsAt(source).spaces;
    entryAt(at + 2).spaces = spaces;
    if (current_ && std::popcount(spaces) > 1) current_->needs |= kGenericPointers;
  }

  Features needsOfVariables(Operands operands) const {
    Features needs = 0;
    for (size_t index = operands.first; index < operands.second; ++index)
      needs |= factsAt(index).needs;
    return needs;
  }

  Features needsOfOperation(size_t at) const {
    const uint32_t opcode = words_.opcodeAt(at);
    if (isBetween(opcode, OpGroupAll, OpGroupSMax) ||
        isBetween(opcode, OpGroupNonUniformElect, OpGroupNonUniformQuadSwap) ||
        isBetween(opcode, OpGroupIMulKHR, OpGroupLogicalXorKHR) ||
        opcode == OpGroupNonUniformRotateKHR) {
      const uint32_t scope = factsAt(at + 3).value;
      if (scope == kWorkGroupScope) return kWorkGroupCollectives;
      if (scope == kSubGroupScope) return kSubGroups;
    }
    if (isBetween(opcode, OpSubgroupShuffleINTEL, OpSubgroupImageBlockWriteINTEL) ||
        (opcode == OpControlBarrier && factsAt(at + 1).value == kSubGroupScope))
      return kSubGroups;
    if (opcode == OpAtomicStore || opcode == OpAtomicFlagClear) return needsOfAtomic(at + 1);
    if (isBetween(opcode, OpAtomicLoad, OpAtomicXor) || opcode == OpAtomicFlagTestAndSet ||
        opcode == OpAtomicFMinEXT || opcode == OpAtomicFMaxEXT || opcode == OpAtomicFAddEXT)
      return needsOfAtomic(at + 3);
    if (isBetween(opcode, OpReadPipe, OpGroupCommitWritePipe)) return kPipes;
    if (isBetween(opcode, OpEnqueueMarker, OpBuildNDRange)) return kDeviceEnqueue;
    return 0;
  }

  /// The scope and ordering operands follow the pointer operand. A relaxed atomic on one device
  /// needs no feature: OpenCL 1.2's atomics, which every device has, are translated to that form.
  Features needsOfAtomic(size_t pointer) const {
    Features needs = factsAt(pointer).needs;
    if (factsAt(pointer + 1).value == kAllDevicesScope) needs |= kAllDevicesAtomics;
    const uint32_t ordering = factsAt(pointer + 2).value;
    if (ordering == kUnknownValue) return needs;
    if (ordering & kAcquireOrRelease) needs |= kAcquireReleaseAtomics;
    if (ordering & kSequential) needs |= kSequentialAtomics;
    return needs;
  }

  const Words& words_;
  CallGraph& graph_;
  std::map<uint32_t, Facts> facts_;
  std::map<uint32_t, CallGraph::Node*> functions_;
  CallGraph::Node* current_ = nullptr;
  std::vector<size_t> phis_;
};

/// The positions of the instructions with this opcode in the module's leading list of capabilities
/// and extensions.
std::vector<size_t> findInPreamble(const Words& words, Opcode opcode) {
  std::vector<size_t> places;
  for (size_t at = kHeaderWords; words.lengthAt(at) != 0; at += words.lengthAt(at)) {
    if (words.opcodeAt(at) == OpMemoryModel) break;
    if (words.opcodeAt(at) == opcode) places.push_back(at);
  }
  return places;
}

}  // namespace

bool mayUse(std::string_view module, Features features) {
  // Only pipes and device enqueue have a capability that every use must declare.
  Features possible = ~(kPipes | kDeviceEnqueue);
  const Words words(module);
  for (const size_t at : findInPreamble(words, OpCapability)) {
    if (words[at + 1] == kPipesCapability) possible |= kPipes;
    if (words[at + 1] == kDeviceEnqueueCapability) possible |= kDeviceEnqueue;
  }
  return (features & possible) != 0;
}

FeaturesByKernel surveyFeatures(std::span<const std::string_view> modules) {
  CallGraph graph;
  for (const std::string_view module : modules) FeatureReader(Words(module), graph).read();
  return graph.finish();
}

std::vector<std::string> extensionsOf(std::string_view module) {
  const Words words(module);
  std::vector<std::string> names;
  for (const size_t at : findInPreamble(words, OpExtension))
    names.push_back(words.textBetween(at + 1, at + words.lengthAt(at)));
  return names;
}

}  // namespace urchin::spirv
