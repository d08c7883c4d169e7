/* What a test can ask of the stand-in libcuda.so.1. Find these functions with dlsym.
 *
 * It reads these variables once, on its first call:
 *   CUDA_STAND_IN_DEVICES             how many GPUs there are (2)
 *   CUDA_STAND_IN_VERSION             the driver's version (13000)
 *   CUDA_STAND_IN_INIT_RESULT         cuInit's result; 34 makes every call answer as the stub does
 *   CUDA_STAND_IN_CAPABILITY          the compute capability (90)
 *   CUDA_STAND_IN_PROCESSORS          how many multiprocessors a GPU has (4)
 *   CUDA_STAND_IN_CONCURRENT_MANAGED  0 takes concurrent managed access away
 *   CUDA_STAND_IN_SEED                varies the order in which independent work runs
 *   CUDA_STAND_IN_STRICT              1 prints each use of a wrong context or a stale handle, and
 *                                     aborts at a request for more managed memory than is free
 *   CUDA_STAND_IN_VERBOSE             1 prints each refused call and each fault
 *   CUDA_VISIBLE_DEVICES              indices of the GPUs to show
 *
 * A kernel uses 32 registers, or as many as CU_JIT_MAX_REGISTERS allows when that is given.
 */
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Functions are named without a version suffix: "cuMemAlloc". A null name means any function.
 * Returned text is never null, and lasts until the thread calls the same function again. */

uint64_t cudaStandInCalls(const char* name);
void cudaStandInResetCalls(void);

/* Makes one call return the CUresult `result`: the `nth` from now, counting from 1, or the next
 * with that name. Each replaces the earlier request, and an `nth` of 0 only withdraws it.
 * cuGetErrorName, cuGetErrorString and cuGetProcAddress are passed over. A failed call does
 * nothing, except that one which destroys, frees or unmaps still does so. */
void cudaStandInFailNth(uint64_t nth, int result);
void cudaStandInFailNext(const char* name, int result);
/* The function that the latest request hit, or "" if it hit none yet. */
const char* cudaStandInFailedFunction(void);

typedef enum CudaStandInKind {
  CUDA_STAND_IN_STREAMS,
  CUDA_STAND_IN_EVENTS,
  /* Device, managed, pinned, registered and pool memory, and mappings of virtual memory. */
  CUDA_STAND_IN_ALLOCATIONS,
  CUDA_STAND_IN_MODULES,
  CUDA_STAND_IN_LINKS,
  CUDA_STAND_IN_GRAPHS,
  CUDA_STAND_IN_EXECS,
  CUDA_STAND_IN_ARRAYS,
  CUDA_STAND_IN_SURFACES,
  CUDA_STAND_IN_POOLS,
  CUDA_STAND_IN_RESERVATIONS,
  CUDA_STAND_IN_PHYSICAL_HANDLES,
  CUDA_STAND_IN_KIND_COUNT
} CudaStandInKind;

/* Objects that the application made and has not asked to destroy. */
uint64_t cudaStandInLive(CudaStandInKind kind);

/* Calls refused because the caller broke a rule. Probes, NOT_READY, NOT_FOUND, bad images,
 * exhaustion, calls after a fault and injected failures do not count. */
uint64_t cudaStandInMisuses(void);
const char* cudaStandInLastMisuse(void);

/* Why the latest faulting kernel or copy ended, or "". */
const char* cudaStandInLastFault(void);
/* Makes every context usable again, which on hardware takes a new process. */
void cudaStandInClearFault(void);

void cudaStandInAdvanceClock(uint64_t nanoseconds);

#ifdef __cplusplus
}
#endif
