// What a kernel's code can do, as far as its SPIR-V shows.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace urchin {

/// The defaults are those of a kernel whose code we cannot read.
struct KernelTraits {
  /// Whether it may use a pointer that does not derive from its arguments or its module's
  /// variables.
  bool isIndirect = true;
  /// Whether it may use an aligned word of an argument that is a value as a pointer.
  bool takesPointersFromValues = false;
  /// Whether it may wait for the host: in a loop it has a memory fence, or a volatile or atomic
  /// access to global memory whose result it uses.
  bool mayPoll = true;
  /// Whether it is known to call printf.
  bool prints = false;
  bool isSurveyed = false;
  /// The indexes of the parameters that point to global memory.
  std::vector<uint32_t> pointerParameters;
  /// By parameter, the bytes of a number or of such a pointer. Any other has 0.
  std::vector<uint8_t> parameterSizes;
};

using TraitsByKernel = std::map<std::string, KernelTraits, std::less<>>;

namespace spirv {

/// Takes a module that has passed `check`. A kernel that is left out has the default traits.
TraitsByKernel surveyKernels(std::string_view module);

}  // namespace spirv
}  // namespace urchin
