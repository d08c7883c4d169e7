// Starts Urchin's background threads.
#pragma once

#include "base/status.hpp"

namespace urchin {

/// Starts a detached thread with all signals blocked, except for faults such as SIGSEGV, so that it
/// never receives a signal meant for the application. A `stackBytes` of 0 gives the default stack.
Status startThread(const char* name, void* (*body)(void*), void* argument, size_t stackBytes = 0);

}  // namespace urchin
