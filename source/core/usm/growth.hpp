// Getting a new slab from the driver.
#pragma once

#include "core/usm/state.hpp"

namespace urchin::usm {

/// Makes a slab for the planned block, and hands that block out. It takes the lock itself.
/// `poolIsFull` tells whether a failure came from the pool's maximum rather than from the driver.
Result<Block*> allocateInNewSlab(State& state, const UsmRequest& request, const Plan& plan,
                                 bool& poolIsFull);

}  // namespace urchin::usm
