// Delays the reuse of released objects' addresses, so that validation can detect stale handles.
#pragma once

#include <atomic>

namespace urchin {

/// True while the loader validates lifetimes. Objects must then be freed through `quarantine`: if a
/// new object took a released object's address, the stale handle would look valid.
inline constinit std::atomic<bool> quarantining = false;

/// Takes a destroyed object's storage, and frees it only after thousands of later calls.
void quarantine(void* storage) noexcept;

}  // namespace urchin
