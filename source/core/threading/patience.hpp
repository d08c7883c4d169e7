// Waits that can give up, for work that the application did not ask to wait for.
#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace urchin {

class Fence;

/// How long such a wait continues while no command ends. It needs a limit because the work may
/// depend on something that the application does later, or never.
inline constexpr std::chrono::seconds kPatience(10);

/// Waits for a fence, and calls `shouldKeepWaiting` after each `interval`. Returns true once the
/// fence has ended, or false as soon as that function returns false.
bool waitWhile(const std::shared_ptr<Fence>& fence, std::chrono::milliseconds interval,
               const std::function<bool()>& shouldKeepWaiting);

/// Whether this process has ever had work that can depend on the application: a kernel that may
/// poll, a host task, an imported event or a native queue. The flag is process-wide, because
/// contexts can wait for each other.
bool mayWorkAwaitHost();
void noteWorkMayAwaitHost();

}  // namespace urchin
