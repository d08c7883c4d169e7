#include "base/installation/device_numbering.hpp"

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

bool syclSelects(const DeviceSelector& selector, ur_backend_t backend, ur_device_type_t type,
                 uint32_t index, uint32_t subDeviceCount) {
  for (const auto& wanted : selector.filters) {
    if (wanted.discards ||
        (wanted.levels.size() > 1 && wanted.levels[1].value_or(0) >= subDeviceCount))
      continue;
    // A `*` is tested with a sub-device index that no filter names, so that only another `*`
    // discards it.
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

uint32_t countSubDevices(ur_device_handle_t device, decltype(&urDeviceGetInfo) getInfo,
                         decltype(&urDevicePartition) partition) {
  // Ask for the affinity domains first, so that a device with no sub-devices does not log a
  // failure.
  ur_device_affinity_domain_flags_t domains = 0;
  if (!getInfo || !partition) return 0;
  getInfo(device, UR_DEVICE_INFO_PARTITION_AFFINITY_DOMAIN, sizeof domains, &domains, nullptr);
  if (domains == 0) return 0;
  ur_device_partition_property_t property{UR_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, {}};
  property.value.affinity_domain = UR_DEVICE_AFFINITY_DOMAIN_FLAG_NEXT_PARTITIONABLE;
  const ur_device_partition_properties_t properties{UR_STRUCTURE_TYPE_DEVICE_PARTITION_PROPERTIES,
                                                    nullptr, &property, 1};
  uint32_t count = 0;
  partition(device, &properties, 0, nullptr, &count);
  return count;
}

}  // namespace urchin
