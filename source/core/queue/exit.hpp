#pragma once

namespace urchin {

/// Sees to it that pending work finishes, and that released queues go back to the driver, before
/// the driver shuts down at the end of the process. Call it whenever there is new work.
void finishWorkAtExit() noexcept;

/// Exit handlers run newest first, and a driver makes static objects as late as in a kernel's first
/// run. So the work must finish before any handler, which only the main thread can arrange, even if
/// others submit the work. Elsewhere this does nothing.
void finishWorkAsMainThreadEnds() noexcept;

/// Finishes pending work now, if there has been any since the last time.
void finishNewWork() noexcept;

}  // namespace urchin
