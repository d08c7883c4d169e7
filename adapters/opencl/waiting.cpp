#include "opencl/waiting.hpp"

#include <chrono>
#include <thread>

namespace urchin::cl {

Status waitFor(cl_event event, bool oneAtATime) {
  static constinit std::atomic<bool> taken = false;
  constexpr std::chrono::microseconds kLongestNap(500);
  std::chrono::microseconds nap(5);
  while (oneAtATime && taken.exchange(true)) {
    oneAtATime = executionStatus(event).valueOr(CL_COMPLETE) > CL_COMPLETE;
    if (oneAtATime) std::this_thread::sleep_for(nap = std::min(2 * nap, kLongestNap));
  }
  const cl_int code = clWaitForEvents(1, &event);
  if (oneAtATime) taken = false;
  return check(code, "clWaitForEvents");
}

}  // namespace urchin::cl
