#pragma once

namespace urchin {

/// Sees to it that pending work finishes, and that released queues go back to the driver, before
/// the driver shuts down at the end of the process. Call it whenever there is new work.
void finishWorkAtExit() noexcept;

/// Waits for a kernel that the exit has left for a later destructor to stop. Call it when the
/// application gives up the adapter, which libsycl does after those destructors.
void finishWorkLeftRunning() noexcept;

}  // namespace urchin
