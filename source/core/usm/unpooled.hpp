// The fast path of a context that has stopped pooling (`State::hasStoppedPooling`). Each block
// comes straight from the driver and goes straight back to it, and is usually recorded only in
// `RecentAllocations`.
#pragma once

#include "core/usm/state.hpp"

namespace urchin::usm {

/// Returns null if the request needs the general path, which also explains a failure.
void* tryAllocateUnpooled(State& state, const UsmRequest& request);
/// Returns false if the pointer needs the general path, as it does while any queue has work.
bool tryFreeUnpooled(State& state, void* pointer);

}  // namespace urchin::usm
