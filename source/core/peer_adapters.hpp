#pragma once

namespace urchin {

/// For an adapter that has found no device, under the loader that DPC++ 2026.2 has linked in. If it
/// is the last of the adapters that `urchin run` gave that loader, each shows all its reasons.
void explainIfNoPeerHasDevice();

}  // namespace urchin
