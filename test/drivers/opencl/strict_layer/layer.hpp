// What the parts of the strict layer share.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_layer.h>

#include <functional>
#include <mutex>
#include <string>

#include "opencl/strict_layer.hpp"

namespace strict_layer {

/// The real driver.
inline const cl_icd_dispatch* below = nullptr;
/// Guards the state of every part.
inline std::recursive_mutex& mutex = *new std::recursive_mutex;

void noteViolation(const std::string& text);

Persona personaOf(cl_device_id device);
cl_device_svm_capabilities svmOf(Persona persona);
/// Whether Intel's extension gives it the kind of memory that a CL_DEVICE_*_CAPABILITIES_INTEL
/// names.
bool hasUsm(Persona persona, cl_device_info kind);
bool anyDeviceOf(cl_context context, const std::function<bool(Persona)>& test);

/// Each part puts its functions in the layer's table, and its controls in theirs.
void addDevices(cl_icd_dispatch& table);
void addObjects(cl_icd_dispatch& table, Controls& controls);
void addSvm(cl_icd_dispatch& table, Controls& controls);

}  // namespace strict_layer
