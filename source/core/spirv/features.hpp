// Which of OpenCL 3.0's optional features a kernel needs, as far as its SPIR-V shows.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace urchin::spirv {

enum Feature : uint32_t {
  kWorkGroupCollectives = 1 << 0,
  kSubGroups = 1 << 1,
  /// A pointer that points into one address space or another, by a choice made at run time. A
  /// driver without the generic address space can still work out the space of most other pointers.
  kGenericPointers = 1 << 2,
  kProgramVariables = 1 << 3,
  kAcquireReleaseAtomics = 1 << 4,
  kSequentialAtomics = 1 << 5,
  kAllDevicesAtomics = 1 << 6,
  kPipes = 1 << 7,
  kDeviceEnqueue = 1 << 8,
};
using Features = uint32_t;
using FeaturesByKernel = std::map<std::string, Features, std::less<>>;

// These functions take modules that have passed `check`.

/// A cheap test: false if the module's declared capabilities rule out all of the features.
bool mayUse(std::string_view module, Features features);

/// The features that each kernel needs, itself or through its callees, once the modules are linked
/// together. Kernels that need none are left out.
FeaturesByKernel surveyFeatures(std::span<const std::string_view> modules);

/// The names of the SPIR-V extensions that the module declares.
std::vector<std::string> extensionsOf(std::string_view module);

}  // namespace urchin::spirv
