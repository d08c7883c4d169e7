#include "core/usm/device_pools.hpp"

#include "core/backend.hpp"

namespace urchin::usm {

[[gnu::noinline]] DevicePools::OfDevice& DevicePools::findOrMake(Context& context, Device& device) {
  auto& entry = *byDevice_.try_emplace(&device).first;
  OfDevice& pools = entry.second;
  if (pools.defaultAsyncPool) return (recent_ = &entry)->second;
  const size_t limit = Adapter::instance().poolLimit();
  pools.syncPool =
      make<Pool>(context, nullptr, &device, Pool::Limits{.largestKept = limit, .mostIdle = limit});
  pools.syncPool->makeSyncPool(device.root().idleUsmBytes);
  pools.defaultAsyncPool = make<Pool>(context, nullptr, &device, Pool::Limits{.mostIdle = limit});
  return pools;
}

void DevicePools::unchoose(const Pool& pool) {
  for (auto& [device, pools] : byDevice_) {
    if (pools.chosenAsyncPool == &pool) pools.chosenAsyncPool = nullptr;
  }
}

}  // namespace urchin::usm
