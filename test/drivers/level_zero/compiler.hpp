// Turns SPIR-V into an OpenCL program, and that into a native binary and back.
#pragma once

#include "opencl.hpp"
#include "spirv.hpp"

namespace ze_driver {

struct Source {
  std::string spirv;
  std::string flags;
  std::map<uint32_t, std::string> constants;
};

struct Program {
  std::vector<Source> sources;
  Interface interface;  ///< Of all the sources. Its imports are those that none of them exports.
  ClOwned<cl_program> native;  ///< Null while imports are unresolved.
};

/// These refuse the call if the input is bad. They need no lock.
Interface interfaceOf(const Source& source);
Program compile(std::vector<Source> sources, std::string& log);
Program loadBinary(std::string_view binary, std::string& log);
std::string saveBinary(const Program& program);

}  // namespace ze_driver
