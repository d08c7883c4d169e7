#pragma once

#include <string_view>

#include "base/status.hpp"

namespace urchin::cl {

/// PoCL reads its own binaries without regard to their size. Any other format passes.
Status checkPoclBinary(std::string_view bytes);

}  // namespace urchin::cl
