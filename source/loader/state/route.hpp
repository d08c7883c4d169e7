// Where an exported function sends its call: straight to the adapter, or through the layers.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

namespace urchin::layers {
class Stack;
}

namespace urchin::loader {

enum class Route : uint8_t { Uninitialized, Direct, Layered };

[[gnu::visibility("hidden")]] extern std::atomic<Route> route;
/// All ones while the route is Direct, and otherwise zero.
[[gnu::visibility("hidden")]] extern std::atomic<uintptr_t> directMask;
void setRoute(Route next);

inline bool isDirect() { return route.load(std::memory_order_acquire) == Route::Direct; }

/// The handle if the route is Direct, and otherwise null. An exported function therefore checks
/// both the route and its handle with one test.
inline const void* ifDirect(const void* handle) {
  return reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(handle) &
                                       directMask.load(std::memory_order_relaxed));
}

/// The layers that are on, or null unless the loader is initialised. The pointer keeps them alive
/// for a call that is under way while another thread tears the loader down.
std::shared_ptr<const layers::Stack> currentLayers();
void setCurrentLayers(std::shared_ptr<const layers::Stack> stack);

}  // namespace urchin::loader
