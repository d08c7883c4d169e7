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

/// The only thing done at load time, since the main thread may never make a call.
[[gnu::constructor]] void watchMainThread() { callAsMainThreadEnds<finishWorkOfAdapters>(); }

}  // namespace
}  // namespace urchin::loader
