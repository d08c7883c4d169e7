#pragma once

#include <atomic>

namespace urchin {

/// On while the loader validates lifetimes. A new object at a released one's address would make the
/// stale handle pass.
inline constinit std::atomic<bool> quarantining = false;

/// Frees an object's storage once many later ones have been given up.
void quarantine(void* storage) noexcept;

}  // namespace urchin
