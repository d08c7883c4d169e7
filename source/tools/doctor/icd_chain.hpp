// Checks the OpenCL drivers that the ICD loader would load.
#pragma once

#include "tools/doctor/probe.hpp"
#include "tools/doctor/report.hpp"

namespace urchin::tools::doctor {

/// Probes each OpenCL driver in a process of its own, and sets aside those that would crash or hang
/// a process that loads them all.
class IcdChain {
 public:
  IcdChain(const std::string& icdLoader, const Prober& prober, Section& section);
  IcdChain(const IcdChain&) = delete;
  ~IcdChain();

  /// The variables that make the ICD loader leave out the drivers that crash or hang.
  Variables variables() const;

  /// How many devices the drivers list in all, each in a process of its own.
  size_t devicesWhenLoadedAlone() const { return devicesWhenLoadedAlone_; }

 private:
  size_t devicesWhenLoadedAlone_ = 0;
  /// A temporary folder with ICD files for the drivers that work. Empty if no driver crashed or
  /// hung.
  std::string folder_;
};

}  // namespace urchin::tools::doctor
