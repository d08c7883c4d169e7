// Checks one backend's chain. Its links are the adapter, the vendor loader, the drivers and the
// devices.
#pragma once

#include "tools/devices/inventory.hpp"
#include "tools/doctor/backends.hpp"
#include "tools/doctor/probe.hpp"
#include "tools/doctor/report.hpp"

namespace urchin::tools::doctor {

/// What one backend offers, whatever the selector and the allowlist say.
struct Chain {
  /// The findings on every link before the devices, whose ids are not known yet.
  Section section;
  std::vector<FoundDevice> devices;
  /// For each device, the findings of the test job: see job.hpp.
  std::vector<Section> jobs;
  /// For each device, how the program's own kernels built. Empty where they were not tried.
  std::vector<Section> ownKernels;
  /// The loader's complaints about settings, which are the same for every backend.
  std::vector<std::string> complaints;
};

Chain walkChain(const Backend& backend, Prober prober);

}  // namespace urchin::tools::doctor
