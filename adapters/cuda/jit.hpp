// The driver's compiler and linker.
#pragma once

#include <array>
#include <string>

#include "cuda/driver.hpp"

namespace urchin::cu {

/// PTX, a cubin or a fatbin. The string's terminator is the one that PTX needs.
struct Binary {
  /// Refuses what `formOf` does.
  static Result<Binary> of(std::string_view bytes);

  std::string bytes;
  CUjitInputType type = CU_JIT_INPUT_PTX;
};

/// One run, with its options and its logs. The device is current.
class Jit {
 public:
  Jit();
  Jit(const Jit&) = delete;

  /// Takes `maxrregcount=N`. The SYCL runtime also passes what the compiler has already applied.
  Status readOptions(std::string_view options);

  Result<CUmodule> load(const Binary& binary);
  /// Has the driver check a binary, whose external symbols may stay undefined.
  Status compile(const Binary& binary);
  Result<Binary> link(std::span<const Binary* const> inputs);

  std::string log() const;

 private:
  Status runLinker(std::span<const Binary* const> inputs, Binary* output);

  std::string errorLog_;
  std::string infoLog_;
  std::vector<CUjit_option> optionNames_;
  std::vector<void*> optionValues_;
};

}  // namespace urchin::cu
