// The strict layer's entry points.
#include "layer.hpp"

#include <utility>

namespace strict_layer {
namespace {

std::string& violations = *new std::string;
constinit Controls controls{};

const char* takeViolations() {
  static std::string& taken = *new std::string;
  const std::lock_guard lock(mutex);
  taken = std::exchange(violations, "");
  return taken.c_str();
}

}  // namespace

void noteViolation(const std::string& text) {
  const std::lock_guard lock(mutex);
  violations += text + "\n";
}

}  // namespace strict_layer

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
  using namespace strict_layer;
  static cl_icd_dispatch table;
  *ourEntries = sizeof table / sizeof(void*);
  if (entries < *ourEntries) return CL_INVALID_VALUE;
  below = target;
  table = *target;
  controls.takeViolations = takeViolations;
  addDevices(table);
  addObjects(table, controls);
  addSvm(table, controls);
  *ours = &table;
  return CL_SUCCESS;
}

const strict_layer::Controls* strictLayerControls() { return &strict_layer::controls; }
}
