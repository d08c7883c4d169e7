// What the process holds, and whether repeated work makes that grow.
#pragma once

#include <cstddef>
#include <functional>

namespace load {

struct Load {
  size_t warmUp;
  size_t rounds;
  size_t heapSlack;
  std::function<void()> round;
  std::function<void()> settle;  // Optional: called before each measurement.
};

// Prints what the process holds as the rounds go by. Returns false if, since the warm-up, it has
// gained a thread, a descriptor or memory.
bool staysFlat(const Load& load);

}  // namespace load
