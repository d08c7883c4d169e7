#include "cuda/jit.hpp"

#include "base/text.hpp"
#include "cuda/jit_input.hpp"

namespace urchin::cu {

Result<Binary> Binary::of(std::string_view bytes) {
  UR_TRY_ASSIGN(const Form form, formOf(bytes));
  return Binary{std::string(bytes), form == Form::Ptx     ? CU_JIT_INPUT_PTX
                                    : form == Form::Cubin ? CU_JIT_INPUT_CUBIN
                                                          : CU_JIT_INPUT_FATBINARY};
}

Jit::Jit()
    : errorLog_(64 * size_t{1024}, '\0'),
      infoLog_(errorLog_),
      optionNames_{CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
                   CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES},
      optionValues_{errorLog_.data(), pointerTo(errorLog_.size()), infoLog_.data(),
                    pointerTo(infoLog_.size())} {}

Status Jit::readOptions(std::string_view options) {
  UR_TRY_ASSIGN(const auto count, registerLimitIn(options));
  if (!count) return {};
  optionNames_.push_back(CU_JIT_MAX_REGISTERS);
  optionValues_.push_back(pointerTo(*count));
  return {};
}

Result<CUmodule> Jit::load(const Binary& binary) {
  CUmodule module = nullptr;
  // Pass a copy, because the driver overwrites the logs' capacities with their lengths.
  std::vector<void*> values = optionValues_;
  UR_TRY(CU_CALL(cuModuleLoadDataEx, &module, binary.bytes.c_str(), optionNames_.size(),
                 optionNames_.data(), values.data()));
  return module;
}

Status Jit::compile(const Binary& binary) {
  const Binary* input = &binary;
  // Only PTX is checked. Cubins and fatbins have passed the assembler, and the linker may refuse a
  // valid one for reasons of its own.
  return binary.type == CU_JIT_INPUT_PTX ? runLinker({&input, 1}, nullptr) : Status();
}

Result<Binary> Jit::link(std::span<const Binary* const> inputs) {
  // A single input needs no linking, and may be a cubin that cannot be linked.
  if (inputs.size() == 1) return *inputs[0];
  Binary output{{}, CU_JIT_INPUT_CUBIN};
  UR_TRY(runLinker(inputs, &output));
  return output;
}

Status Jit::runLinker(std::span<const Binary* const> inputs, Binary* output) {
  std::vector<void*> values = optionValues_;
  CUlinkState state = nullptr;
  UR_TRY(CU_CALL(cuLinkCreate, optionNames_.size(), optionNames_.data(), values.data(), &state));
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
  return std::string(trim(format("{}\n{}", errorLog_.c_str(), infoLog_.c_str())));
}

}  // namespace urchin::cu
