#pragma once

#include <string_view>

#include "base/status.hpp"

namespace urchin::cl {

/// Checks that every part of a PoCL program binary lies within `bytes`, because PoCL reads its
/// binaries without bounds checks. A binary of any other format passes.
Status checkPoclBinary(std::string_view bytes);

}  // namespace urchin::cl
