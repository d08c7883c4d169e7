// What a Level Zero driver has to know about SPIR-V, and OpenCL does not tell.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace ze_driver {

enum class Parameter { Value, Pointer, Local, ReadImage, WrittenImage, Sampler };

struct Interface {
  std::map<std::string, std::vector<Parameter>> kernels;
  std::map<uint32_t, size_t> constantSizes;
  std::set<std::string> imports;  ///< Without the built-in ones.
  std::set<std::string> exports;
  std::set<std::string> indirectlyCallable;
};

/// Nothing if the bytes are not a sequence of SPIR-V instructions.
std::optional<Interface> readInterface(std::string_view spirv);

}  // namespace ze_driver
