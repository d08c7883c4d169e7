#include "cuda/jit.hpp"

#include <elf.h>

#include "base/extent.hpp"
#include "base/text.hpp"

namespace urchin::cu {
namespace {

struct FatbinHeader {
  uint32_t magic;
  uint16_t version;
  uint16_t size;
  uint64_t payloadSize;
};

template <class Header>
Header headerOf(std::string_view bytes) {
  Header header{};
  bytes.copy(reinterpret_cast<char*>(&header), sizeof header);
  return header;
}

}  // namespace

Result<Binary> Binary::of(std::string_view bytes) {
  constexpr uint32_t kFatbinMagic = 0xba55ed50;
  CUjitInputType type = CU_JIT_INPUT_PTX;
  bool isWhole = true;
  if (const auto fatbin = headerOf<FatbinHeader>(bytes); fatbin.magic == kFatbinMagic) {
    type = CU_JIT_INPUT_FATBINARY;
    isWhole = fatbin.size >= sizeof fatbin && fitsIn(bytes.size(), fatbin.size, fatbin.payloadSize);
  } else if (bytes.starts_with(ELFMAG)) {
    type = CU_JIT_INPUT_CUBIN;
    const auto elf = headerOf<Elf64_Ehdr>(bytes);
    isWhole = bytes.size() >= sizeof elf &&
              fitsIn(bytes.size(), elf.e_shoff, size_t{elf.e_shnum} * elf.e_shentsize) &&
              fitsIn(bytes.size(), elf.e_phoff, size_t{elf.e_phnum} * elf.e_phentsize);
  } else if (bytes.substr(0, bytes.find('\0')).find(".version") == bytes.npos) {
    return fail(UR_RESULT_ERROR_INVALID_BINARY, "the {} bytes are not PTX, a cubin or a fatbin",
                bytes.size());
  }
  if (!isWhole) {
    return fail(UR_RESULT_ERROR_INVALID_BINARY, "the {} is cut short at {} bytes",
                type == CU_JIT_INPUT_CUBIN ? "cubin" : "fatbin", bytes.size());
  }
  return Binary{std::string(bytes), type};
}

Jit::Jit()
    : errors_(64 * size_t{1024}, '\0'),
      remarks_(errors_),
      names_{CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, CU_JIT_INFO_LOG_BUFFER,
             CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES},
      values_{errors_.data(), pointerTo(errors_.size()), remarks_.data(),
              pointerTo(remarks_.size())} {}

Status Jit::readOptions(std::string_view options) {
  constexpr std::string_view kRegisters = "maxrregcount";
  const size_t at = options.rfind(kRegisters);
  if (at == options.npos) return {};
  std::string_view value = trim(options.substr(at + kRegisters.size()), " \t=");
  value = trim(value.substr(0, value.find_first_of(" \t\r\n")), "\"'");
  const auto count = parseNumber(value);
  if (!count || *count == 0)
    return fail(UR_RESULT_ERROR_INVALID_VALUE, "maxrregcount takes a positive number, not {}",
                quote(value));
  names_.push_back(CU_JIT_MAX_REGISTERS);
  values_.push_back(pointerTo(*count));
  return {};
}

Result<CUmodule> Jit::load(const Binary& binary) {
  CUmodule module = nullptr;
  // The driver writes the logs' lengths over their capacities.
  std::vector<void*> values = values_;
  UR_TRY(CU_CALL(cuModuleLoadDataEx, &module, binary.bytes.c_str(), names_.size(), names_.data(),
                 values.data()));
  return module;
}

Status Jit::compile(const Binary& binary) {
  const Binary* input = &binary;
  // The others have been through the assembler, and a linker may refuse them for its own reasons.
  return binary.type == CU_JIT_INPUT_PTX ? runLinker({&input, 1}, nullptr) : Status();
}

Result<Binary> Jit::link(std::span<const Binary* const> inputs) {
  // One needs no linking, and may be a cubin that allows none.
  if (inputs.size() == 1) return *inputs[0];
  Binary output{{}, CU_JIT_INPUT_CUBIN};
  UR_TRY(runLinker(inputs, &output));
  return output;
}

Status Jit::runLinker(std::span<const Binary* const> inputs, Binary* output) {
  std::vector<void*> values = values_;
  CUlinkState state = nullptr;
  UR_TRY(CU_CALL(cuLinkCreate, names_.size(), names_.data(), values.data(), &state));
  const auto destroy = [](CUlinkState link) { CU_RESULT(cuLinkDestroy, link); };
  const std::unique_ptr<CUlinkState_st, decltype(destroy)> owner(state);
  for (const Binary* input : inputs) {
    UR_TRY(CU_CALL(cuLinkAddData, state, input->type, const_cast<char*>(input->bytes.c_str()),
                   input->bytes.size() + (input->type == CU_JIT_INPUT_PTX), nullptr, 0, nullptr,
                   nullptr));
  }
  if (!output) return {};
  void* cubin = nullptr;
  size_t size = 0;
  UR_TRY(CU_CALL(cuLinkComplete, state, &cubin, &size));
  output->bytes.assign(static_cast<const char*>(cubin), size);
  return {};
}

std::string Jit::log() const {
  return std::string(trim(format("{}\n{}", errors_.c_str(), remarks_.c_str())));
}

}  // namespace urchin::cu
