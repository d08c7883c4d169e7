// Fetches the dispatch tables of an adapter library. The definition is generated for each release.
#pragma once

#include <memory>

#include "base/os/library.hpp"

struct ur_dditable_t;

namespace urchin::loader {

struct FetchedTables {
  /// Null if a getter failed. A table whose getter the library lacks is left empty.
  std::shared_ptr<const ur_dditable_t> tables;
  const char* failedGetter = nullptr;
  ur_result_t result = UR_RESULT_SUCCESS;
};

/// Calls each `urGet*ProcAddrTable` that the library has, until one fails.
FetchedTables fetchTables(const Library& library);

}  // namespace urchin::loader
