// What the doctor knows of each backend's vendor libraries.
#pragma once

#include <ur_api.h>

#include "base/installation/diagnosis.hpp"

namespace urchin::tools::doctor {

struct Backend {
  ur_backend_t id;
  const char* title;
  /// The vendor's library that the adapter calls. Null for a backend that is shown only if its
  /// adapter is installed.
  const char* vendorLoader = nullptr;
  /// A function that the vendor loader must have. Except for OpenCL's, it takes flags and starts
  /// the drivers.
  const char* entry = nullptr;
  /// The vendor loader's function that names a result of `entry`.
  const char* errorNamer = nullptr;
  /// The driver that the vendor loader opens, where it has a fixed name.
  const char* driver = nullptr;
  /// How to get the vendor loader and a driver.
  const char* install = nullptr;
};

inline constexpr Backend kBackends[] = {
    {.id = UR_BACKEND_OPENCL,
     .title = "OpenCL",
     .vendorLoader = "libOpenCL.so.1",
     .entry = "clGetPlatformIDs",
     .install = "install an ICD loader, such as ocl-icd-libopencl1"},
    {.id = UR_BACKEND_LEVEL_ZERO,
     .title = "Level Zero",
     .vendorLoader = "libze_loader.so.1",
     .entry = "zeInit",
     .driver = "libze_intel_gpu.so.1",
     .install = kInstallLevelZero},
    {.id = UR_BACKEND_CUDA,
     .title = "CUDA",
     .vendorLoader = "libcuda.so.1",
     .entry = "cuInit",
     .errorNamer = "cuGetErrorName",
     .install = kInstallCuda},
    {.id = UR_BACKEND_HIP, .title = "HIP"},
    {.id = UR_BACKEND_NATIVE_CPU, .title = "Native CPU"},
    {.id = UR_BACKEND_OFFLOAD, .title = "Offload"},
};

}  // namespace urchin::tools::doctor
