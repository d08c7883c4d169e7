// Checks the libraries of the program that the doctor was given.
#pragma once

#include "tools/doctor/probe.hpp"
#include "tools/doctor/report.hpp"

namespace urchin::tools::doctor {

/// Adds findings on the libraries that a program would load, without running the program. It also
/// sets `prober` up to load drivers as the program would, and to build the program's kernels.
/// Returns the program's libsycl, or nothing.
std::string inspectProgram(const std::string& name, Prober& prober, Section& section);

/// Adds findings on the libsycl that a program with no search path of its own would get. Returns
/// that libsycl, or nothing.
std::string inspectDefaultSycl(Section& section);

}  // namespace urchin::tools::doctor
