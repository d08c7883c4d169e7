#include "core/spirv.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <vector>

namespace urchin::spirv {
namespace {

enum Opcode : uint32_t {
  OpMemoryModel = 14,
  OpEntryPoint = 15,
  OpTypeBool = 20,
  OpTypeInt = 21,
  OpTypeFloat = 22,
  OpSpecConstantTrue = 48,
  OpSpecConstant = 50,
  OpFunction = 54,
  OpFunctionEnd = 56,
  OpFunctionCall = 57,
  OpVariable = 59,
  OpDecorate = 71,
  OpDecorationGroup = 73,
  OpUntypedVariableKHR = 4418,
};
enum Decoration : uint32_t { SpecId = 1, LinkageAttributes = 41 };

constexpr size_t kHeaderWords = 5;

class Words {
 public:
  explicit Words(std::string_view bytes) : bytes_(bytes), swapped_(bytes.starts_with('\x07')) {}

  size_t size() const { return bytes_.size() / sizeof(uint32_t); }
  /// Zero beyond the end.
  uint32_t operator[](size_t index) const {
    uint32_t value = 0;
    if (index < size()) std::memcpy(&value, &bytes_[index * sizeof value], sizeof value);
    return swapped_ ? __builtin_bswap32(value) : value;
  }
  uint32_t opcodeAt(size_t index) const { return (*this)[index] & 0xffff; }
  uint32_t lengthAt(size_t index) const { return (*this)[index] >> 16; }

 private:
  std::string_view bytes_;
  bool swapped_;
};

template <class... Args>
Status broken(Format<Args...> reason, const Args&... args) {
  return fail(UR_RESULT_ERROR_INVALID_BINARY, "the SPIR-V is cut short or corrupt")
      .because<Args...>(reason, args...);
}

/// The functions and variables that a module has, and those that it promises.
class Outline {
 public:
  Status add(const Words& words, size_t at) {
    const uint32_t opcode = words.opcodeAt(at);
    switch (opcode) {
      case OpMemoryModel: hasMemoryModel_ = true; break;
      case OpEntryPoint: promised_.push_back(words[at + 2]); break;
      case OpFunctionCall: promised_.push_back(words[at + 3]); break;
      case OpDecorate:
        if (words[at + 2] == LinkageAttributes) promised_.push_back(words[at + 1]);
        break;
      case OpDecorationGroup: defined_.push_back(words[at + 1]); break;
      case OpFunction:
      case OpVariable:
      case OpUntypedVariableKHR: defined_.push_back(words[at + 2]); break;
      default: break;
    }
    if (opcode != OpFunction && opcode != OpFunctionEnd) return {};
    if (std::exchange(inFunction_, opcode == OpFunction) == (opcode == OpFunctionEnd)) return {};
    return broken("the function that {} at word {} has no partner", inFunction_ ? "starts" : "ends",
                  at);
  }

  Status finish(uint32_t bound) {
    if (inFunction_) return broken("it ends inside a function");
    if (!hasMemoryModel_) return broken("it has no OpMemoryModel");
    std::ranges::sort(defined_);
    if (!defined_.empty() && defined_.back() >= bound)
      return broken("it defines the id {}, and its bound is {}", defined_.back(), bound);
    for (const uint32_t id : promised_) {
      if (!std::ranges::binary_search(defined_, id))
        return broken("it names the function or variable {}, and does not hold it", id);
    }
    return {};
  }

 private:
  std::vector<uint32_t> defined_;
  std::vector<uint32_t> promised_;
  bool hasMemoryModel_ = false;
  bool inFunction_ = false;
};

}  // namespace

bool hasMagic(std::string_view bytes) {
  return bytes.starts_with("\x03\x02\x23\x07") || bytes.starts_with("\x07\x23\x02\x03");
}

Status check(std::string_view module) {
  const Words words(module);
  if (!hasMagic(module) || module.size() % sizeof(uint32_t) != 0) {
    return fail(UR_RESULT_ERROR_INVALID_BINARY,
                "the {} bytes are not SPIR-V, which is whole words and starts with 0x07230203",
                module.size());
  }
  Outline outline;
  for (size_t at = kHeaderWords; at < words.size(); at += words.lengthAt(at)) {
    const size_t length = words.lengthAt(at);
    // Images are often padded.
    if (module.find_first_not_of('\0', at * sizeof(uint32_t)) == module.npos) break;
    if (length == 0 || length > words.size() - at) {
      return broken("the instruction at word {} has {} words, and the module has {}", at, length,
                    words.size());
    }
    UR_TRY(outline.add(words, at));
  }
  return outline.finish(words[3]);
}

std::optional<size_t> sizeOfConstant(std::string_view module, uint32_t id) {
  const Words words(module);
  // Decorations come before types, types before constants, and all of them before functions.
  std::optional<uint32_t> target;
  std::map<uint32_t, size_t> bytesOfType;
  for (size_t at = kHeaderWords; words.lengthAt(at) != 0; at += words.lengthAt(at)) {
    const uint32_t opcode = words.opcodeAt(at), first = words[at + 1], second = words[at + 2];
    if (opcode == OpFunction) break;
    if (opcode == OpDecorate && second == SpecId && words[at + 3] == id) target = first;
    if (opcode == OpTypeBool) bytesOfType[first] = 1;
    if (opcode == OpTypeInt || opcode == OpTypeFloat) bytesOfType[first] = second / 8;
    if (opcode < OpSpecConstantTrue || opcode > OpSpecConstant || target != second) continue;
    const size_t bytes = bytesOfType[first];
    if (bytes >= 1 && bytes <= sizeof(uint64_t)) return bytes;
  }
  return std::nullopt;
}

}  // namespace urchin::spirv
