#pragma once

#include "base/status.hpp"

namespace urchin {

/// Starts a detached thread that takes none of the application's signals but its own faults.
/// With no size, its stack is the usual one.
Status startThread(const char* name, void* (*body)(void*), void* argument, size_t stackBytes = 0);

}  // namespace urchin
