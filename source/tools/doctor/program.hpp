#pragma once

#include "tools/doctor/probe.hpp"
#include "tools/doctor/report.hpp"

namespace urchin::tools::doctor {

/// Adds findings on the libraries that a program would load, without running it, and makes `prober`
/// load drivers as it would and build its kernels. Returns its libsycl, or nothing.
std::string inspectProgram(const std::string& name, Prober& prober, Section& section);

/// The libsycl that a program with no search path of its own would get, or nothing.
std::string inspectDefaultSycl(Section& section);

}  // namespace urchin::tools::doctor
