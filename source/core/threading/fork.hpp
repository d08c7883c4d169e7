// What a forked child may still do with the drivers that its parent has started.
#pragma once

#include <cstdint>

#include "base/status.hpp"

namespace urchin {

/// Installs the fork handler that decides which platforms a child keeps. Call it after discovery.
void watchForks();

/// Records that a context exists. A driver starts its worker threads with the first context, and
/// does not start them again in a forked child.
void noteContextForForks();

/// How many forks lie between this process and the one that started the drivers.
uint32_t forkDepth();

/// Whether this process is a fork that has kept a driver without its worker threads. A command
/// then runs only while a thread blocks in the driver for it, so polling would never end.
bool driverLacksWorkers();

/// Whether this process is a fork in which no driver of this adapter can go on.
bool hasLostAllToFork();

/// Whether this process is a fork that has yet to call `takeOverFromParent`. Until then it must not
/// touch the parent's objects, because a thread that no longer exists may have held their locks.
bool isChildBeforeTakeover();
/// Abandons the parent's unfinished work, which never ends in the child. Later calls do nothing.
void takeOverFromParent() noexcept;

/// Why a forked child cannot use an object.
enum class ForkLoss : uint8_t { None, Queue, Platform };
/// The failure for a call that cannot work in a forked child, with its remedy.
[[gnu::cold]] Status refusalInChild(ForkLoss loss, Location where = {});

}  // namespace urchin
