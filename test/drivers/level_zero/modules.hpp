// Modules: a compiled program on one card.
#pragma once

#include "compiler.hpp"
#include "memory.hpp"

namespace ze_driver {

struct Module : Object {
  static constexpr auto kKind = ZE_TEST_DRIVER_MODULES;
  Device* device = nullptr;
  Program program;
  std::vector<Ref<Region>> globals;  ///< Those whose address was asked for.

  /// Refuses the call while imports are unresolved.
  cl_program linked() const;
};

}  // namespace ze_driver
