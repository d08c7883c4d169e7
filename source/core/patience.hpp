#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>

namespace urchin {

class Fence;

/// How long a wait that the application did not ask for goes on while nothing ends. The work may be
/// waiting for something that the application does later, or never.
inline constexpr std::chrono::seconds kPatience(10);

/// Waits for a fence. Each time that `patience` has passed it asks `goesOn()`, and returns false if
/// that does.
bool awaitPatiently(const std::shared_ptr<Fence>& fence, std::chrono::milliseconds patience,
                    const std::function<bool()>& goesOn);

/// How pending work can come to wait for the application: a kernel may poll memory that the host
/// writes, or a command may be behind a host task, an imported event or a native command.
enum class HostDependence : uint8_t { PollingKernel, Gate };
/// These two are for the whole process, since contexts can wait for each other.
void note(HostDependence dependence);
bool hasSeen(HostDependence dependence);

}  // namespace urchin
