#pragma once

#include <map>
#include <vector>

#include "core/spirv/words.hpp"

namespace urchin::spirv {

/// Finds the pointers that a kernel takes, whole, out of the values that it was given. Compilers
/// pass a lambda's captures so, and often copy them to a private variable first.
///
/// A number is plain if it is an aligned word of an argument, or a pointer that the kernel had
/// anyway. A pointer is plain if it leads to private memory that holds only such words. Whatever is
/// computed, or reached in a way that is not known here, is not plain, and that spreads.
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
    bool canBePlain = false;
    bool isSpoilt = false;
    /// The latest of its flows, counted from 1.
    uint32_t flow = 0;
  };
  struct Flow {
    uint32_t to;
    uint32_t earlier;
  };

  /// An id beyond the module's bound is 0, which is never plain.
  uint32_t idAt(size_t index) const { return words_[index] < ids_.size() ? words_[index] : 0; }
  bool isAligned(size_t at, size_t operand) const;
  void readType(size_t at);
  void readCode(size_t at);
  /// False for an instruction that does more than move words.
  bool readMove(size_t at, uint32_t result);
  void flow(uint32_t from, uint32_t to);
  void unite(uint32_t one, uint32_t other);
  void bindParameters();
  void spread();

  const Words& words_;
  std::vector<Id> ids_;
  std::vector<Flow> flows_;
  std::map<uint32_t, std::vector<uint32_t>> parameters_;
  uint32_t function_ = 0;
  std::vector<uint32_t> kernels_;
  /// Where their instructions are.
  std::vector<size_t> calls_;
};

}  // namespace urchin::spirv
