// Carries out a plan on real queues, and compares what it reads with what the plan expects.
#pragma once

#include "plan.hpp"
#include "support/fixture.h"

namespace load {

struct Machine {
  ur_adapter_handle_t adapter;
  ur_context_handle_t context;
  std::vector<ur_device_handle_t> devices;
  std::vector<ur_program_handle_t> programs;  // One for each device.
};

// Records failures in the current test.
void run(const Plan& plan, const Machine& machine);

}  // namespace load
