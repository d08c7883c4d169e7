// The strict layer's entry points.
#include "layer.hpp"

#include <utility>

#include "../layer_entry.hpp"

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

void intercept(const cl_icd_dispatch* target, cl_icd_dispatch& table) {
  using namespace strict_layer;
  below = target;
  controls.takeViolations = takeViolations;
  addDevices(table);
  addObjects(table, controls);
  addSvm(table, controls);
}

extern "C" {

const strict_layer::Controls* strictLayerControls() { return &strict_layer::controls; }
}
