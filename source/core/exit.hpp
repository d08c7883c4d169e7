#pragma once

namespace urchin {

/// Sees to it that pending work finishes, and that released queues go back to the driver, before
/// the driver shuts down at the end of the process. Call it whenever there is new work.
void finishWorkAtExit() noexcept;

}  // namespace urchin
