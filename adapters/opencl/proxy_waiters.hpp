// Intel's CPU driver makes a waiting thread run the commands of the awaited lane, and lets it go
// only once that lane has nothing ready. So later commands could keep the application's thread long
// after its own command has ended. In that case a proxy thread of ours waits in the driver instead,
// while the application's thread sleeps. The proxy may stay there after the wait.
#pragma once

#include "opencl/mark.hpp"

namespace urchin::cl {

/// Asks a proxy thread to wait in the driver for the command. Does nothing if no thread can start.
void startProxyWait(const MarkPtr& mark);

/// Waits up to a second for the proxies to leave the driver. Call it once all work has ended.
void awaitProxyWaiters();

/// True in a child that was forked while a proxy held the driver's only slot for a waiting thread.
/// A command can then run only inside the call that enqueues it.
bool mustRunCommandsInline();
/// The error for a request that such a child cannot serve.
[[gnu::cold]] Status inlineExecutionError(const char* consequence);

}  // namespace urchin::cl
