// Has the adapters finish their pending work as the main thread ends.
#include "base/os/main_thread.hpp"
#include "loader/state/adapter.hpp"

namespace urchin::loader {
namespace {

void finishWorkOfAdapters() noexcept {
  for (const Adapter* adapter = Adapter::first(); adapter; adapter = adapter->next()) {
    // Another project's adapter cannot be asked, so its work stays pending.
    if (const auto& link = adapter->link()) link->finishWork();
  }
}

/// This is the loader's only work at load time. It cannot wait for the first call, because the main
/// thread may never make one.
[[gnu::constructor]] void watchMainThread() { callAsMainThreadEnds<finishWorkOfAdapters>(); }

}  // namespace
}  // namespace urchin::loader
