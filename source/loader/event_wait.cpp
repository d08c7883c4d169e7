// urEventWait, whose events may come from several adapters. It is on a hot path, so it reads the
// dispatch tables itself and is compiled for each release.
#include <ur_ddi.h>

#include <algorithm>

#include "layers/slots.hpp"
#include "loader/implemented.hpp"
#include "loader/reporting/results.hpp"

namespace urchin::loader {

Status eventWait(uint32_t count, const ur_event_handle_t* events) {
  const ur_event_handle_t* end = events + count;
  if (const auto* null = std::find(events, end, nullptr); null != end)
    return fail(UR_RESULT_ERROR_INVALID_NULL_HANDLE, "phEventWaitList[{}] is null", null - events);
  // Pass each run of events from one adapter to that adapter. After a failure, still wait for the
  // remaining events.
  Status first;
  while (events != end) {
    const ur_dditable_t& table = tableOf(*events);
    const auto* next = std::find_if(events, end, [&](auto* e) { return &tableOf(e) != &table; });
    Status status = callSlot(table.Event.pfnWait, static_cast<uint32_t>(next - events), events);
    if (first.ok()) first = std::move(status);
    events = next;
  }
  return first;
}

}  // namespace urchin::loader
