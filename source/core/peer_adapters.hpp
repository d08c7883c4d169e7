// Lets Urchin's adapters explain a missing device together when Urchin's loader is not there.
#pragma once

namespace urchin {

/// Called by an adapter that has found no device under the loader that libsycl has linked in from
/// DPC++ 2026.2 on. If none of the adapters that `urchin run` gave that loader has a device, each
/// logs its reasons as warnings.
void explainIfNoPeerHasDevice();

}  // namespace urchin
