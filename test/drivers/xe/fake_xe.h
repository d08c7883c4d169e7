// The controls of libfake_xe.so, a stand-in for Linux's `xe` driver that is preloaded under Intel's
// real user-mode driver. It keeps memory and address spaces and plays the command stream, but runs
// no kernel. docs/intel-gpu-testing.md lists its environment variables and counters.
#ifndef URCHIN_FAKE_XE_H
#define URCHIN_FAKE_XE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/// How often a command or a request has been seen. It aborts on a name that counters.hpp lacks.
uint64_t fake_xe_count(const char* name);

/// Nonzero if the GPU could reach this address now.
int fake_xe_is_bound(const void* address);

/// Sets how long every kernel lasts, also one that has begun. A long time holds kernels back, and
/// 0 then lets them end.
void fake_xe_set_kernel_us(uint64_t microseconds);

/// Makes each submission return this much later, as if its thread had been preempted. The driver
/// submits each command only under EnableDirectSubmission=0.
void fake_xe_set_submit_us(uint64_t microseconds);

/// How many kernels have ended since the last flush of the L3 cache.
uint64_t fake_xe_unflushed_kernels(void);

/// Gives each engine a turn on the calling thread. Zero if none had a command that it could play.
int fake_xe_play(void);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
