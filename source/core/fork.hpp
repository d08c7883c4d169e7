// What a forked child may still do with the drivers that its parent has started.
#pragma once

#include "base/status.hpp"

namespace urchin {

/// Decides at each later fork which platforms the child keeps. Call it once they are known.
void watchForks();

/// A driver sets up its worker threads with the first context, and never again in a child.
void noteContextForForks();

/// Whether this process is a fork in which no driver of this adapter can go on. It is false in a
/// child that has kept a platform, where every context is in working order.
bool isForkedChild();

/// Whether this process is a fork that has kept a driver without its worker threads. A command
/// then runs only while a thread blocks in the driver for it, so polling would never end.
bool driverLacksWorkers();

/// Whether this process is a fork that has lost any platform.
bool hasLostPlatformToFork();

/// What a call gets that needs a driver which was lost to a fork.
[[gnu::cold]] Status refusalInChild(Location where = {});

}  // namespace urchin
