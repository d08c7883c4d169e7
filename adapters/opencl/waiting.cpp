#include "opencl/waiting.hpp"

#include <chrono>
#include <thread>

#include "core/fork.hpp"

namespace urchin::cl {

Status waitFor(cl_event event, bool polls) {
  constexpr int kYields = 200;
  constexpr std::chrono::microseconds kLongestNap(500);
  std::chrono::microseconds nap(5);
  polls = polls && !driverLacksWorkers();
  for (int yields = 0; polls && executionStatus(event).valueOr(CL_COMPLETE) > CL_COMPLETE;) {
    if (yields < kYields) {
      ++yields;
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(nap = std::min(2 * nap, kLongestNap));
    }
  }
  return check(clWaitForEvents(1, &event), "clWaitForEvents");
}

}  // namespace urchin::cl
