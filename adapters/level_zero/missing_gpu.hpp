#pragma once

#include "base/installation/diagnosis.hpp"
#include "core/platform.hpp"

namespace urchin::ze {

enum class Absence {
  /// The loader or the driver is not installed, or finds no GPU.
  NoDriver,
  /// A library is installed and does not load.
  Broken,
};

/// Adds the reason why there is no GPU, as a warning if the machine has one of Intel's.
void explainMissingGpu(Absence kind, const Diagnosis& diagnosis, std::vector<Reason>& reasons);

/// Adds a reason for each Intel GPU that this process may not open, unless another adapter does.
void explainDeniedGpus(std::vector<Reason>& reasons);

}  // namespace urchin::ze
