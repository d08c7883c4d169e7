/* What Urchin adds to the Unified Runtime API. libur_loader.so.0 exports it at URCHIN_0.1. */
#ifndef URCHIN_H_INCLUDED
#define URCHIN_H_INCLUDED

#include <ur_api.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum urchin_level_t {
  URCHIN_LEVEL_TRACE = 0,
  URCHIN_LEVEL_DEBUG = 1,
  URCHIN_LEVEL_INFO = 2,
  URCHIN_LEVEL_PERF = 3,
  URCHIN_LEVEL_SUGGESTION = 4,
  URCHIN_LEVEL_WARNING = 5,
  URCHIN_LEVEL_ERROR = 6,
  /* As a threshold, lets nothing through. */
  URCHIN_LEVEL_QUIET = 7,
  URCHIN_LEVEL_FORCE_UINT32 = 0x7fffffff
} urchin_level_t;

/* Later releases may add fields at the end. */
typedef struct urchin_record_t {
  /* Such as "LOADER" or "OPENCL". */
  const char *component;
  /* With no header. It may have several lines. */
  const char *message;
  /* The place in Urchin's source. Null for a record of another project's adapter. */
  const char *file;
  uint32_t line;
  urchin_level_t level;
  /* Nanoseconds since 1970. */
  uint64_t time;
  uint64_t thread;
} urchin_record_t;

/* A queue of log records. The subscriber fetches them, so none of its code runs on a driver's
 * thread. It keeps at most 65536; later ones are counted, and the count comes as a warning. */
typedef struct urchin_subscription_t_ *urchin_subscription_t;

/* Starts to keep every component's records of at least `level`, whatever the outputs and the
 * adapters' callbacks get. It works before urLoaderInit, and lasts through urLoaderTearDown. */
UR_APIEXPORT ur_result_t UR_APICALL urchinSubscribe(urchin_level_t level,
                                                    urchin_subscription_t *pSubscription);

/* Removes the oldest record, or gives null. The record lasts until the next call of this. */
UR_APIEXPORT const urchin_record_t *UR_APICALL urchinTakeRecord(urchin_subscription_t subscription);

/* Returns true once a record is waiting, or false when the time is up or after urchinWake. */
UR_APIEXPORT bool UR_APICALL urchinWaitForRecord(urchin_subscription_t subscription,
                                                 uint32_t milliseconds);

/* Ends current and later waits at once. */
UR_APIEXPORT void UR_APICALL urchinWake(urchin_subscription_t subscription);

/* No other call on the subscription may be running. */
UR_APIEXPORT void UR_APICALL urchinUnsubscribe(urchin_subscription_t subscription);

/* Changes the variables that libsycl reads, as `urchin run` does. Call it before libsycl starts, and
 * while no other thread uses the environment. */
UR_APIEXPORT ur_result_t UR_APICALL urchinPrepareSycl(void);

#ifdef __cplusplus
}
#endif

#endif
