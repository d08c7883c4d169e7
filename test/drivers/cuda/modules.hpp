// Loaded code, and launches of it.
#pragma once

#include "memory.hpp"

namespace stand_in {

struct Module : Object {
  static constexpr const char* noun = "module";
  static constexpr CudaStandInKind kind = CUDA_STAND_IN_MODULES;

  Ref<ptx::Module> code;
  int target = 0;
  /// The addresses of the code's variables.
  std::vector<uint64_t> globals;
  /// The handles of the code's kernels.
  std::vector<CUfunction> functions;
};

struct Function : Object {
  static constexpr const char* noun = "function";

  const ptx::Kernel& kernel() const { return module->code->kernels()[index]; }

  Ref<Module> module;
  size_t index = 0;
  /// The JIT's limit, or 0.
  unsigned registerLimit = 0;
  /// What cuFuncSetAttribute has set.
  std::map<CUfunction_attribute, int> settings;
};

/// Marks a shape whose cluster size the caller left open.
constexpr ptx::Dim3 noCluster{};

/// Checks a launch and copies its arguments.
Work kernelWork(const Function& function, ptx::Shape shape, void** arguments, void** extra);

}  // namespace stand_in
