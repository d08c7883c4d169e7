#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace urchin {

class Fence;

/// How long a wait that the application did not ask for goes on while nothing ends. The work may be
/// waiting for something that the application does later, or never.
inline constexpr std::chrono::seconds kPatience(10);

/// Waits for a fence, and returns false if the patience runs out. The patience starts anew
/// whenever `goesOn()` is true at its end.
bool awaitPatiently(const std::shared_ptr<Fence>& fence, std::chrono::milliseconds patience,
                    const std::function<bool()>& goesOn);

}  // namespace urchin
