// Freeing a block, and deciding which commands the free must wait for. Each of these functions
// takes the lock itself. `Usm` documents the ones that it exposes.
#pragma once

#include "core/usm/state.hpp"

namespace urchin::usm {

/// `isInternal` is for a block that the adapter allocated for itself, which may hold a buffer.
Status freeBlock(State& state, void* pointer, bool isInternal);
void freeQuietly(State& state, void* pointer) noexcept;

/// The first step of every free: takes the block that starts at `pointer` from the application.
/// The caller must then recycle it, defer it, or call `undoBeginFree` with `*liveSize`.
Result<Block*> beginFree(State& state, void* pointer, size_t* liveSize = nullptr);
void undoBeginFree(State& state, Block& block, size_t liveSize) noexcept;

/// Withdraws the driver's advice about a block that the caller has taken back.
void dropAdvice(State& state, Block& freed) noexcept;

/// Turns the frees that were made inside a driver's callback into deferred frees. It does nothing
/// inside such a callback.
void resumePostponedFrees(State& state) noexcept;

}  // namespace urchin::usm
