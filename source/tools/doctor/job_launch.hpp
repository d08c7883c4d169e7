// Launches the job's kernel with the functions that each release has for it.
#pragma once

#include <ur_api.h>

#include <map>

#include "base/installation/release.hpp"

namespace urchin::tools::doctor {

/// Enqueues a kernel, whose one argument is a buffer, over a number of work-items.
using JobLauncher = void (*)(ur_queue_handle_t, ur_kernel_handle_t, ur_mem_handle_t, size_t items);

/// The launcher of each release. job_launch.cpp is compiled with each release's headers, and each
/// copy adds its launcher here.
inline std::map<Release, JobLauncher>& jobLaunchers() {
  static std::map<Release, JobLauncher> launchers;
  return launchers;
}

}  // namespace urchin::tools::doctor
