#pragma once

#include "tools/devices/inventory.hpp"
#include "tools/doctor/backends.hpp"
#include "tools/doctor/probe.hpp"
#include "tools/doctor/report.hpp"

namespace urchin::tools::doctor {

/// What one backend offers, whatever the selector and the allowlist say.
struct Chain {
  /// Up to the devices, whose ids are not known yet.
  Section section;
  std::vector<FoundDevice> devices;
  /// For each device, how its job went.
  std::vector<Section> jobs;
  /// For each device, how the program's own kernels built. Empty where they were not tried.
  std::vector<Section> ownKernels;
  /// The loader's complaints about settings, which each backend's probe hears alike.
  std::vector<std::string> complaints;
};

Chain walkChain(const Backend& backend, Prober prober);

}  // namespace urchin::tools::doctor
