#include "opencl/user_events.hpp"

#include <atomic>

namespace urchin::cl {
namespace {

constinit std::atomic<size_t> openUserEvents = 0;

}  // namespace

void watchIfUserEvent(cl_event event) noexcept {
  cl_command_type type = 0;
  if (clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, nullptr) != CL_SUCCESS ||
      type != CL_COMMAND_USER)
    return;
  ++openUserEvents;
  const auto close = [](cl_event, cl_int, void*) { --openUserEvents; };
  if (clSetEventCallback(event, CL_COMPLETE, close, nullptr) != CL_SUCCESS) --openUserEvents;
}

bool hasOpenUserEvents() { return openUserEvents != 0; }

}  // namespace urchin::cl
