#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace urchin {

class Fence;

/// How long a wait that the application did not ask for goes on while nothing ends. The work may be
/// waiting for something that the application does later, or never.
inline constexpr std::chrono::seconds kPatience(10);

/// Waits for a fence, and calls `goesOn` each time that `patience` has passed. If that returns
/// false, this gives up and returns false too.
bool awaitPatiently(const std::shared_ptr<Fence>& fence, std::chrono::milliseconds patience,
                    const std::function<bool()>& goesOn);

/// Whether work in this process could ever have waited for the application: a kernel that may poll,
/// a host task, an imported event or a native command. Contexts can wait for each other.
bool mayWorkAwaitHost();
void noteWorkMayAwaitHost();

}  // namespace urchin
