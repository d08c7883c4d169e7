#include "base/device_numbering.hpp"

namespace urchin {

std::string_view deviceTypeName(ur_device_type_t type) {
  switch (type) {
    case UR_DEVICE_TYPE_CPU: return "cpu";
    case UR_DEVICE_TYPE_GPU: return "gpu";
    case UR_DEVICE_TYPE_FPGA: return "fpga";
    case UR_DEVICE_TYPE_MCA: return "mca";
    case UR_DEVICE_TYPE_VPU: return "vpu";
    default: return "other";
  }
}

bool syclIgnores(ur_backend_t backend, std::string_view platformName) {
  const auto has = [&](const char* words) { return platformName.find(words) != platformName.npos; };
  return backend == UR_BACKEND_OPENCL &&
         (has("NVIDIA CUDA") || has("AMD Accelerated Parallel Processing"));
}

bool selects(const DeviceSelector& selector, ur_backend_t backend, ur_device_type_t type,
             uint32_t index, bool hasParts) {
  for (const auto& wanted : selector.filters) {
    if (wanted.discards || (wanted.levels.size() > 1 && !hasParts)) continue;
    // For a `*`, a part that no index names, so that only another `*` discards it.
    std::vector path{index};
    for (size_t i = 1; i < wanted.levels.size(); ++i)
      path.push_back(wanted.levels[i].value_or(UINT32_MAX));
    bool selected = wanted.covers(backend, type, path);
    for (const auto& other : selector.filters)
      selected &= !(other.discards && other.covers(backend, type, path));
    if (selected) return true;
  }
  return false;
}

}  // namespace urchin
