/* What a test can ask of libze_test_driver.so. Find these functions with dlsym.
 *
 * The loader opens it through ZE_ENABLE_ALT_DRIVERS. It runs kernels on Intel's OpenCL CPU driver,
 * and reads these variables once, on its first call:
 *   ZE_TEST_DRIVER_MODE       a comma-separated list; with none it is a current driver with one GPU
 *       dg2, bmg, lnl  the product, where none means Ponte Vecchio. On dg2 and lnl a kernel's
 * writes to host memory stay in a cache. An ordinary event with the host in its scope flushes that,
 * and so does a wait for a counter-based event or a list that computes. On lnl, a wait for an
 * in-order list passes over a command with an ordinary event. old       API 1.3: no in-order lists,
 * counter-based events or copy engine; small fills multi     two cards of two tiles, listed as
 * ZE_FLAT_DEVICE_HIERARCHY says no_peers  the cards cannot reach each other's memory reorder
 * commands that nothing orders run late, and mostly newest first narrow    timestamps have few
 * bits, and wrap within 100 ms of the start no_gpu    zeInit fails, as it does with no hardware
 *   ZE_TEST_DRIVER_SEED       varies the order of `reorder`
 *   ZE_TEST_DRIVER_HIDE       comma-separated functions whose table slots stay null
 *   ZE_TEST_DRIVER_STRICT     1 prints each misuse, after "ze test driver:"
 *   ZE_TEST_DRIVER_VERBOSE    1 prints each refused call
 */
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Functions have their full names: "zeMemAllocDevice". A null name means any function.
 * Returned text is never null, and lasts until the thread calls the same function again. */

uint64_t zeTestDriverCalls(const char* name);
/* Commands appended to lists of a copy-only group. */
uint64_t zeTestDriverCopyEngineAppends(void);
/* Commands appended to lists that leave a copy's engine to the driver. */
uint64_t zeTestDriverOffloadingAppends(void);
/* Calls that Intel's driver would hold up for a command that they need not wait for: a query of an
 * unfinished event with times, or a wait whose flush comes behind later work. Each gives that
 * command a tenth of a second. */
uint64_t zeTestDriverStalls(void);
/* Clears these counts. */
void zeTestDriverResetCalls(void);

/* Has the next append of a copy call this function before it returns, while other threads may use
 * the driver. Intel's driver corrupts the heap if one of them sees a command end at that point. */
void zeTestDriverInterruptNextCopy(void (*function)(void*), void* data);

/* Live allocations that were made resident on at least one device. */
uint64_t zeTestDriverResidentAllocations(void);

/* Makes one call return the ze_result_t `result`: the `nth` from now, counting from 1, or the next
 * with that name. Each replaces the earlier request, and an `nth` of 0 only withdraws it.
 * zeDriverGetLastErrorDescription is passed over. A failed call does nothing, except that one which
 * destroys, frees, unmaps or releases still does so. */
void zeTestDriverFailNth(uint64_t nth, int result);
void zeTestDriverFailNext(const char* name, int result);
/* The function that the latest request hit, or "" if it hit none yet. */
const char* zeTestDriverFailedFunction(void);

typedef enum ZeTestDriverKind {
  ZE_TEST_DRIVER_CONTEXTS,
  ZE_TEST_DRIVER_QUEUES,
  ZE_TEST_DRIVER_LISTS,
  ZE_TEST_DRIVER_FENCES,
  ZE_TEST_DRIVER_EVENT_POOLS,
  ZE_TEST_DRIVER_EVENTS,
  /* Host, device and shared memory, including any that a destroyed context left behind. */
  ZE_TEST_DRIVER_ALLOCATIONS,
  ZE_TEST_DRIVER_IMPORTED_POINTERS,
  ZE_TEST_DRIVER_IMAGES,
  ZE_TEST_DRIVER_SAMPLERS,
  ZE_TEST_DRIVER_MODULES,
  ZE_TEST_DRIVER_BUILD_LOGS,
  ZE_TEST_DRIVER_KERNELS,
  ZE_TEST_DRIVER_RESERVATIONS,
  ZE_TEST_DRIVER_MAPPINGS,
  ZE_TEST_DRIVER_PHYSICAL_MEMORIES,
  ZE_TEST_DRIVER_KIND_COUNT
} ZeTestDriverKind;

/* Objects that the application made and has not destroyed. */
uint64_t zeTestDriverLive(ZeTestDriverKind kind);

/* Calls refused because the caller broke a rule. Probes, NOT_READY, build failures, exhaustion,
 * injected failures, and kernel arguments that are wrong or unset do not count. */
uint64_t zeTestDriverMisuses(void);
const char* zeTestDriverLastMisuse(void);

/* Drops the commands that have not started. Until the recovery, every wait and every later call
 * gives ZE_RESULT_ERROR_DEVICE_LOST, though one that destroys still does so. After it, the events
 * and fences of the dropped commands are signalled. */
void zeTestDriverLoseDevice(void);
void zeTestDriverRecoverDevice(void);

/* Moves the devices' clock, and not the host's. */
void zeTestDriverAdvanceClock(uint64_t nanoseconds);

#ifdef __cplusplus
}
#endif
