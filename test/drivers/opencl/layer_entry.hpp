// The two functions by which the ICD loader starts a layer. One file of each layer includes this
// and defines `intercept`.
#pragma once

#include <CL/cl_layer.h>

/// `table` starts as a copy of `target`, which has the functions below the layer.
[[gnu::visibility("hidden")]] void intercept(const cl_icd_dispatch* target, cl_icd_dispatch& table);

// NOLINTBEGIN(misc-definitions-in-headers)
extern "C" {

cl_int clGetLayerInfo(cl_layer_info name, size_t capacity, void* value, size_t* size) {
  if (name != CL_LAYER_API_VERSION || (value && capacity < sizeof(cl_layer_api_version)))
    return CL_INVALID_VALUE;
  if (value) *static_cast<cl_layer_api_version*>(value) = CL_LAYER_API_VERSION_100;
  if (size) *size = sizeof(cl_layer_api_version);
  return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* target, cl_uint* ourEntries,
                   const cl_icd_dispatch** ours) {
  static cl_icd_dispatch table;
  *ourEntries = sizeof table / sizeof(void*);
  if (entries < *ourEntries) return CL_INVALID_VALUE;
  table = *target;
  intercept(target, table);
  *ours = &table;
  return CL_SUCCESS;
}
}
// NOLINTEND(misc-definitions-in-headers)
