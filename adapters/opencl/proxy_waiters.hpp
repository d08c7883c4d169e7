// Intel's CPU driver puts a waiting thread to work on the command's lane, and lets it go only once
// that lane has nothing ready. Where later commands could keep it there, a deputy takes its place:
// a thread of ours, which may stay on after the wait.
#pragma once

#include "opencl/mark.hpp"

namespace urchin::cl {

/// Has one wait for the command, if one can be had.
void startProxyWait(const MarkPtr& mark);

/// Once all work has ended, gives the deputies a second to leave the driver.
void awaitProxyWaiters();

/// In a forked child: whether a deputy had the one place in the driver that a waiting thread needs.
/// Commands can then run only inside the call that enqueues them.
bool mustRunCommandsInline();
[[gnu::cold]] Status inlineExecutionError(const char* consequence);

}  // namespace urchin::cl
