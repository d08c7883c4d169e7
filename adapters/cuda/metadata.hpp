#pragma once

#include <map>
#include <string>

#include "core/program/kernel.hpp"

namespace urchin::cu {

/// What the compiler knows of a program and PTX does not say.
struct Metadata {
  /// Zeros stand for no statement.
  struct KernelTraits {
    Size3 requiredGroup{};
    Size3 largestGroup{};
    size_t largestLinearGroup = 0;
    uint32_t subGroup = 0;
    /// How many sizes the source gave for the required group.
    uint32_t groupDimensions = 0;
  };

  static Result<Metadata> read(const ur_program_properties_t* properties);

  std::map<std::string, KernelTraits, std::less<>> kernels;
  /// From the name by which the SYCL runtime knows a device global to its symbol.
  std::map<std::string, std::string, std::less<>> globals;
};

}  // namespace urchin::cu
