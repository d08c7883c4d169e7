#pragma once

#include <string_view>

#include "support/owned.h"

namespace conformance {

// UR takes no source text, so the driver makes the program and UR adopts it, not yet built.
Program adoptSource(ur_context_handle_t context, std::string_view source);

}  // namespace conformance
