// What urchin.h has released. A change that stops this from building breaks users' programs.
#include <stddef.h>
#include <urchin.h>

_Static_assert(URCHIN_LEVEL_TRACE == 0 && URCHIN_LEVEL_DEBUG == 1 && URCHIN_LEVEL_INFO == 2 &&
                   URCHIN_LEVEL_PERF == 3 && URCHIN_LEVEL_SUGGESTION == 4 &&
                   URCHIN_LEVEL_WARNING == 5 && URCHIN_LEVEL_ERROR == 6 &&
                   URCHIN_LEVEL_QUIET == 7 && sizeof(urchin_level_t) == 4,
               "a level has changed");

#define FIELD(name, offset, size)                                      \
  _Static_assert(offsetof(urchin_record_t, name) == (offset) &&        \
                     sizeof(((urchin_record_t*)NULL)->name) == (size), \
                 #name " has changed")
FIELD(component, 0, 8);
FIELD(message, 8, 8);
FIELD(file, 16, 8);
FIELD(line, 24, 4);
FIELD(level, 28, 4);
FIELD(time, 32, 8);
FIELD(thread, 40, 8);

ur_result_t (*subscribe)(urchin_level_t, urchin_subscription_t*) = urchinSubscribe;
const urchin_record_t* (*takeRecord)(urchin_subscription_t) = urchinTakeRecord;
bool (*waitForRecord)(urchin_subscription_t, uint32_t) = urchinWaitForRecord;
void (*wake)(urchin_subscription_t) = urchinWake;
void (*unsubscribe)(urchin_subscription_t) = urchinUnsubscribe;
ur_result_t (*prepareSycl)(void) = urchinPrepareSycl;

int main(void) { return 0; }
