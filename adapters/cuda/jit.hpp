// The driver's compiler and linker.
#pragma once

#include <array>
#include <string>

#include "cuda/driver.hpp"

namespace urchin::cu {

/// PTX, a cubin or a fatbin. PTX must end in a null character, which the string's terminator
/// supplies.
struct Binary {
  /// Copies the bytes, after checking them with `formOf`.
  static Result<Binary> of(std::string_view bytes);

  std::string bytes;
  CUjitInputType type = CU_JIT_INPUT_PTX;
};

/// One compilation, link or load, with its options and logs. The device's context must be current.
class Jit {
 public:
  Jit();
  Jit(const Jit&) = delete;

  /// Reads `maxrregcount=N` and ignores all other options, since libsycl also passes those that the
  /// compiler has already applied.
  Status readOptions(std::string_view options);

  Result<CUmodule> load(const Binary& binary);
  /// Checks a binary with the driver's compiler. Its external symbols may stay undefined.
  Status compile(const Binary& binary);
  Result<Binary> link(std::span<const Binary* const> inputs);

  std::string log() const;

 private:
  /// With a null `output`, compiles the inputs and does not link them.
  Status runLinker(std::span<const Binary* const> inputs, Binary* output);

  std::string errorLog_;
  std::string infoLog_;
  std::vector<CUjit_option> optionNames_;
  std::vector<void*> optionValues_;
};

}  // namespace urchin::cu
