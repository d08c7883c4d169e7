#include "loader/state/route.hpp"

#include <mutex>

#include "base/os/forks.hpp"

namespace urchin::loader {
namespace {

struct CurrentLayers {
  std::mutex mutex;
  std::shared_ptr<const layers::Stack> stack;
};

}  // namespace

constinit std::atomic<Route> route = Route::Uninitialized;
constinit std::atomic<uintptr_t> directMask = 0;

void setRoute(Route next) {
  directMask = 0;
  route = next;
  if (next == Route::Direct) directMask = ~uintptr_t{0};
}

std::shared_ptr<const layers::Stack> currentLayers() {
  const std::lock_guard lock(foreverAcrossForks<CurrentLayers>().mutex);
  return foreverAcrossForks<CurrentLayers>().stack;
}

void setCurrentLayers(std::shared_ptr<const layers::Stack> stack) {
  const std::lock_guard lock(foreverAcrossForks<CurrentLayers>().mutex);
  foreverAcrossForks<CurrentLayers>().stack = std::move(stack);
}

}  // namespace urchin::loader
