// Finishes pending work at the end of the process, before the drivers shut down.
#pragma once

namespace urchin {

/// Registers an exit handler that waits for pending work and returns released queues to the driver.
/// Call it whenever there is new work.
void finishWorkAtExit() noexcept;

/// Arranges for pending work to finish as the main thread ends, before any exit handler. Handlers
/// run newest first, and a driver may create static objects as late as a kernel's first run, so our
/// own handler can be too late. Only a call on the main thread has an effect, even if other threads
/// submit the work.
void finishWorkAsMainThreadEnds() noexcept;

/// Finishes pending work now, if there has been any since the last time.
void finishNewWork() noexcept;

}  // namespace urchin
