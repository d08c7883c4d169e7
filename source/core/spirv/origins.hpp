// A taint analysis that traces a kernel's pointers back to its by-value arguments.
#pragma once

#include <map>
#include <vector>

#include "core/spirv/words.hpp"

namespace urchin::spirv {

/// Finds the pointers that a kernel reads, unchanged, out of its by-value arguments. Compilers pass
/// a lambda's captures that way, and often copy them to a private variable first.
///
/// A number is clean if it is an aligned word of an argument, or a pointer that the kernel already
/// had. A pointer is clean if it points to private memory that holds only such words. Anything that
/// is computed, or is reached in a way that this class does not know, is tainted, and taints
/// whatever it flows into.
class Origins {
 public:
  explicit Origins(const Words& words);

  /// Whether the result of an `OpLoad` or `OpConvertUToPtr` is such a pointer.
  bool isFromArguments(size_t at) const;

 private:
  struct Id {
    bool isType = false;
    bool isPointer = false;
    bool isPrivate = false;
    bool canBeClean = false;
    bool isTainted = false;
    /// The head of this id's list in `flows_`, counted from 1. Zero if the list is empty.
    uint32_t flow = 0;
  };
  /// An edge along which taint spreads. `earlier` links to the source's previous edge.
  struct Flow {
    uint32_t to;
    uint32_t earlier;
  };

  /// An id beyond the module's bound maps to 0, which is always tainted.
  uint32_t idAt(size_t index) const { return words_[index] < ids_.size() ? words_[index] : 0; }
  bool isAligned(size_t at, size_t operand) const;
  void readType(size_t at);
  void readCode(size_t at);
  /// Records the flows of an instruction that only moves words. Returns false for any other.
  bool readMove(size_t at, uint32_t result);
  void flow(uint32_t from, uint32_t to);
  void flowBothWays(uint32_t one, uint32_t other);
  void bindParameters();
  void propagateTaint();

  const Words& words_;
  std::vector<Id> ids_;
  std::vector<Flow> flows_;
  std::map<uint32_t, std::vector<uint32_t>> parameters_;
  uint32_t function_ = 0;
  std::vector<uint32_t> kernels_;
  /// The positions of the OpFunctionCall instructions.
  std::vector<size_t> calls_;
};

}  // namespace urchin::spirv
