// What a forked child may still do with the drivers that its parent has started.
#pragma once

#include <cstdint>

#include "base/status.hpp"

namespace urchin {

/// Decides at each later fork which platforms the child keeps. Call it once they are known.
void watchForks();

/// A driver sets up its worker threads with the first context, and never again in a child.
void noteContextForForks();

/// How many forks lie between this process and the one that started the drivers.
uint32_t forkDepth();

/// Whether this process is a fork that has kept a driver without its worker threads. A command
/// then runs only while a thread blocks in the driver for it, so polling would never end.
bool driverLacksWorkers();

/// Whether this process is a fork in which no driver of this adapter can go on.
bool hasLostAllToFork();

/// Whether this process is a fork that has not called `takeOverFromParent`. Until then it touches
/// nothing of the parent's, since a thread that it lacks may have had a lock.
bool isUntouchedChild();
/// Sets aside the parent's unfinished work, which never ends here. Only the first call does that.
void takeOverFromParent() noexcept;

/// Why a forked child cannot use an object.
enum class ForkLoss : uint8_t { None, Queue, Platform };
[[gnu::cold]] Status refusalInChild(ForkLoss loss, Location where = {});

}  // namespace urchin
