#pragma once

#include "tools/doctor/probe.hpp"
#include "tools/doctor/report.hpp"

namespace urchin::tools::doctor {

/// Probes each OpenCL driver on its own, and sets aside those that would take the others down.
class IcdChain {
 public:
  IcdChain(const std::string& icdLoader, const Prober& prober, Section& section);
  IcdChain(const IcdChain&) = delete;
  ~IcdChain();

  /// Makes the ICD loader leave out the drivers that crash or hang.
  Variables variables() const;

  /// How many devices the drivers list in all, each in a process of its own.
  size_t devicesAlone() const { return devicesAlone_; }

 private:
  size_t devicesAlone_ = 0;
  /// Stands in for the folder of ICD files, or is empty if all drivers are safe.
  std::string folder_;
};

}  // namespace urchin::tools::doctor
