#include "spirv.hpp"

#include <cstring>
#include <span>

namespace ze_driver {
namespace {

class SpirvReader {
 public:
  void read(uint32_t opcode, std::span<const uint32_t> operands) {
    operands_ = operands;
    switch (opcode) {
      case OpEntryPoint: entryPoints_.emplace(word(1), text(2)); break;
      case OpDecorate: decorate(); break;
      case OpTypeBool: sizes_[word(0)] = 1; break;
      case OpTypeInt:
      case OpTypeFloat: sizes_[word(0)] = word(1) / 8; break;
      case OpTypeImage:
        types_[word(0)] = word(8) == ReadOnly ? Parameter::ReadImage : Parameter::WrittenImage;
        break;
      case OpTypeSampler: types_[word(0)] = Parameter::Sampler; break;
      case OpTypePointer:
        // A structure that is passed by value appears as a pointer to private memory.
        if (word(1) != Function)
          types_[word(0)] = word(1) == Workgroup ? Parameter::Local : Parameter::Pointer;
        break;
      case OpSpecConstantTrue:
      case OpSpecConstantFalse:
      case OpSpecConstant:
        if (specIds_.contains(word(1))) found.constantSizes[specIds_[word(1)]] = sizes_[word(0)];
        break;
      case OpFunction: beginFunction(word(1)); break;
      case OpFunctionParameter:
        for (auto* parameters : current_) parameters->push_back(types_[word(0)]);
        break;
      default: break;
    }
  }

  Interface found;

 private:
  enum Opcode {
    OpEntryPoint = 15,
    OpTypeBool = 20,
    OpTypeInt = 21,
    OpTypeFloat = 22,
    OpTypeImage = 25,
    OpTypeSampler = 26,
    OpTypePointer = 32,
    OpSpecConstantTrue = 48,
    OpSpecConstantFalse = 49,
    OpSpecConstant = 50,
    OpFunction = 54,
    OpFunctionParameter = 55,
    OpDecorate = 71
  };
  enum Decoration { SpecId = 1, LinkageAttributes = 41, ReferencedIndirectly = 5602 };
  enum StorageClass { Workgroup = 4, Function = 7 };
  enum AccessQualifier { ReadOnly = 0 };
  enum LinkageType { Imported = 1 };

  uint32_t word(size_t index) const { return index < operands_.size() ? operands_[index] : 0; }

  std::string text(size_t index) const {
    if (index >= operands_.size()) return "";
    const auto* start = reinterpret_cast<const char*>(&operands_[index]);
    return {start, strnlen(start, operands_.subspan(index).size_bytes())};
  }

  void decorate() {
    if (word(1) == SpecId) specIds_[word(0)] = word(2);
    if (word(1) == ReferencedIndirectly) indirect_.insert(word(0));
    if (word(1) != LinkageAttributes) return;
    const std::string name = text(2);
    if (operands_.back() != Imported) {
      found.exports.insert(exportedNames_[word(0)] = name);
    } else if (name.find("__spirv") == name.npos && !name.starts_with("llvm.")) {
      found.imports.insert(name);
    }
  }

  void beginFunction(uint32_t id) {
    current_.clear();
    for (auto [entry, end] = entryPoints_.equal_range(id); entry != end; ++entry)
      current_.push_back(&found.kernels[entry->second]);
    if (indirect_.contains(id) && exportedNames_.contains(id))
      found.indirectlyCallable.insert(exportedNames_[id]);
  }

  std::span<const uint32_t> operands_;
  std::multimap<uint32_t, std::string> entryPoints_;
  std::map<uint32_t, std::string> exportedNames_;
  std::map<uint32_t, uint32_t> specIds_, sizes_;
  std::map<uint32_t, Parameter> types_;
  std::set<uint32_t> indirect_;
  std::vector<std::vector<Parameter>*> current_;
};

}  // namespace

std::optional<Interface> readInterface(std::string_view spirv) {
  constexpr size_t kHeaderWords = 5;
  constexpr uint32_t kMagic = 0x07230203;
  std::vector<uint32_t> words(spirv.size() / 4);
  if (words.size() <= kHeaderWords || spirv.size() % 4 != 0) return {};
  std::memcpy(words.data(), spirv.data(), spirv.size());
  if (words[0] != kMagic) return {};
  SpirvReader reader;
  for (auto rest = std::span(words).subspan(kHeaderWords); !rest.empty();) {
    const size_t length = rest[0] >> 16;
    if (length == 0 || length > rest.size()) return {};
    reader.read(rest[0] & 0xffff, rest.subspan(1, length - 1));
    rest = rest.subspan(length);
  }
  return std::move(reader.found);
}

}  // namespace ze_driver
