// Parses the metadata that the application passes with a program's binary.
#pragma once

#include <map>
#include <string>

#include "core/program/kernel.hpp"

namespace urchin::cu {

/// The facts about a program that the compiler knows and PTX does not record.
struct Metadata {
  /// A value is zero if the metadata does not give it.
  struct KernelTraits {
    Size3 requiredGroup{};
    Size3 largestGroup{};
    size_t largestLinearGroup = 0;
    uint32_t subGroup = 0;
    /// The number of dimensions in the source's reqd_work_group_size.
    uint32_t groupDimensions = 0;
  };

  static Result<Metadata> read(const ur_program_properties_t* properties);

  std::map<std::string, KernelTraits, std::less<>> kernels;
  /// Maps libsycl's name for a device global to its symbol in the module.
  std::map<std::string, std::string, std::less<>> globals;
};

}  // namespace urchin::cu
